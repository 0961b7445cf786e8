package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.cli.Main;

/** Files that claim more than they hold, or hold more than fits, under a heap of 256 MB. */
class LimitsTest {
  private static final int MILLION = 1_000_000;

  @TempDir Path folder;

  private void assertTurnedAway(Object input, String words) throws Exception {
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "bin",
                input.toString(),
                "--spike-axes=repeat,cell,time",
                "--out",
                folder.resolve("out.npy").toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    new Cli(process.waitFor(), "", Files.readString(log)).refused(words);
  }

  private Path file(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("data"), bytes);
  }

  @Test
  void headersThatClaimTerabytes() throws Exception {
    byte[] npy = NpyHeader.encode("<f8", MILLION, MILLION, 10);
    byte[] idx = Samples.idx(new double[0], MILLION, MILLION, 10);
    for (byte[] bytes : List.of(npy, Samples.zip(Map.of("a.npy", npy)), idx, Samples.gzip(idx))) {
      assertTurnedAway(file(bytes), "promises");
    }
    assertTurnedAway(Samples.resource("version73.mat") + ":vast", "nearly none of it was written");
  }

  @Test
  void aMatFileThatClaimsGigabytes() throws Exception {
    int[] words = {
      14, 2_000_000_056, 6, 8, 6, 0, 5, 8, 250, MILLION, 0x10001, 'a', 9, 2_000_000_000
    };
    ByteBuffer bytes = ByteBuffer.allocate(128 + 4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put(
        String.format("%-124s\0\1IM", "MATLAB 5.0 MAT-file").getBytes(StandardCharsets.US_ASCII));
    bytes.asIntBuffer().put(words);
    assertTurnedAway(file(bytes.array()), "cut off");
  }

  @Test
  void anArchiveThatUnpacksToMoreThanTheHeap() throws Exception {
    Path file = folder.resolve("bomb.npz");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.setLevel(Deflater.BEST_SPEED);
      zip.putNextEntry(new ZipEntry("a.npy"));
      zip.write(NpyHeader.encode("|u1", 1, 300, MILLION));
      byte[] zeros = new byte[MILLION];
      for (int i = 0; i < 300; i++) {
        zip.write(zeros);
      }
    }
    assertTurnedAway(file, "JAVA_OPTS");
  }

  @Test
  void aStreamIsNotUnpackedBeyondItsHeadersPromise() throws IOException {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 0;
          }
        };
    NpyHeader header = new NpyHeader('u', 1, ByteOrder.BIG_ENDIAN, false, new int[] {4}, 0);
    Samples.assertRefused(() -> BufferArray.unpack(endless, header, "a.gz"), "a.gz", "length");
  }
}
