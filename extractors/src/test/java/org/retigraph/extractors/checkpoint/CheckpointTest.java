package org.retigraph.extractors.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.TestVectors;

class CheckpointTest {
  private static final String STEM = "blocks.0.multipathway_blocks.1.";
  private static final Path ZIP = TestVectors.resource("standin_zip.pyth");
  private static final Path LEGACY = TestVectors.resource("standin_legacy.pyth");
  private static final List<Checkpoint.Wanted> WANTED =
      List.of(
          new Checkpoint.Wanted(STEM + "conv.weight", List.of(8, 3, 5, 7, 7)),
          new Checkpoint.Wanted(STEM + "norm.running_var", List.of(8)));
  private static final List<Checkpoint.Wanted> PAIR =
      List.of(new Checkpoint.Wanted("w", List.of(2)));

  @TempDir Path folder;

  @Test
  void bothFormatsGiveTheSameTensors() {
    List<float[]> tensors = Checkpoint.read(ZIP, WANTED);
    assertThat(tensors.get(0)).hasSize(5880);
    assertThat(Checkpoint.read(LEGACY, WANTED)).containsExactlyElementsOf(tensors);
  }

  @Test
  void wrongFilesAndTensorsAreNamed() throws IOException {
    assertRefused(ZIP, PAIR, "no tensor w");
    assertRefused(
        LEGACY, List.of(new Checkpoint.Wanted(STEM + "norm.bias", List.of(9))), "shape [9]");
    assertRefused(
        Files.writeString(folder.resolve("page.html"), "<html>"),
        PAIR,
        "torch.save did not write it");
    assertRefused(
        Files.write(folder.resolve("cut"), Arrays.copyOf(Files.readAllBytes(LEGACY), 100_000)),
        WANTED,
        "ends too early");
    assertRefused(folder.resolve("missing"), PAIR, "does not exist");
  }

  @Test
  void callsAreNotMadeAndOtherStoragesAreNotRead() throws IOException {
    Path marker = folder.resolve("marker");
    String others =
        text("call")
            + "cos\nmkdir\n"
            + text(marker.toString())
            + "\u0085R"
            + text("absent")
            + tensor("9", 1 << 30, 0, 1);
    assertThat(
            Checkpoint.read(archive("}(" + others + text("w") + tensor("0", 4, 1, 2) + "u."), PAIR)
                .get(0))
        .containsExactly(1, 3);
    assertThat(marker).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "4, 3, 1, outside its array",
    "4, -1, 1, outside its array",
    "4, 0, -1, stride",
    "2000000000, 0, 1000000000, stride",
    "2000000000, 0, 1000000, ends too early",
    "-4, 0, 1, claims an array",
    "5, 3, 1, NaN"
  })
  void absurdTensorsAreRefused(int length, int offset, int stride, String cause)
      throws IOException {
    assertRefused(
        archive("}" + text("w") + tensor("0", length, offset, stride) + "s."), PAIR, cause);
  }

  @Test
  void absurdPicklesAreRefused() throws IOException {
    assertRefused(archive("X" + int32(Integer.MAX_VALUE) + "."), PAIR, "ends too early");
    assertRefused(archive("]".repeat(3_000_000) + "."), PAIR, "far too long");
    assertRefused(archive("})" + "\u0085".repeat(200_000) + "Ns."), PAIR, "no tensor w");
    assertRefused(archive("}]q\u0000h\u0000aNs."), PAIR, "no tensor w");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void mutatedFilesAreReadOrRefusedButNothingElse(boolean zip) throws IOException {
    byte[] original = Files.readAllBytes(zip ? ZIP : LEGACY);
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int trial = 0; trial < 1500; trial++) {
      byte[] bytes =
          Arrays.copyOf(
              original, trial % 10 == 0 ? random.nextInt(1, original.length) : original.length);
      for (int change = random.nextInt(1, 4); change > 0; change--) {
        // The pickles are at the start, and a zip's directory is at the end.
        int place = random.nextInt(Math.min(bytes.length, 6000));
        bytes[zip && random.nextBoolean() ? bytes.length - 1 - place / 2 : place] =
            (byte) random.nextInt(256);
      }
      try {
        assertThat(Checkpoint.read(Files.write(folder.resolve("mutated"), bytes), WANTED))
            .hasSize(2);
      } catch (InputException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(150, 1400);
  }

  private static void assertRefused(Path file, List<Checkpoint.Wanted> wanted, String cause) {
    assertThatThrownBy(() -> Checkpoint.read(file, wanted))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }

  /** A checkpoint with this pickle, one character to a byte, and storage "0" of 0, 1, 2, 3, NaN. */
  private Path archive(String pickle) throws IOException {
    Path file = folder.resolve("made.pyth");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("top/data.pkl"));
      zip.write(pickle.getBytes(StandardCharsets.ISO_8859_1));
      zip.putNextEntry(new ZipEntry("top/data/0"));
      for (float value : new float[] {0, 1, 2, 3, Float.NaN}) {
        zip.write(int32(Float.floatToIntBits(value)).getBytes(StandardCharsets.ISO_8859_1));
      }
    }
    return file;
  }

  /** The pickle of a tensor of two elements. */
  private static String tensor(String key, int length, int offset, int stride) {
    String storage =
        "("
            + text("storage")
            + "ctorch\nFloatStorage\n"
            + text(key)
            + text("cpu")
            + "J"
            + int32(length)
            + "tQ";
    return "ctorch._utils\n_rebuild_tensor_v2\n("
        + storage
        + "J"
        + int32(offset)
        + "K\u0002\u0085J"
        + int32(stride)
        + "\u0085tR";
  }

  private static String text(String ascii) {
    return "X" + int32(ascii.length()) + ascii;
  }

  private static String int32(int value) {
    return new String(
        ByteBuffer.allocate(4).putInt(Integer.reverseBytes(value)).array(),
        StandardCharsets.ISO_8859_1);
  }
}
