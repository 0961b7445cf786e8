package org.retigraph.pipeline.input.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.retigraph.pipeline.input.array.Samples.assertRefused;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.util.io.Source;
import us.hebi.matlab.mat.format.Mat5;

class ArrayFilesTest {
  @TempDir Path folder;

  private Source file(byte[] bytes) throws IOException {
    return Source.of(Files.write(folder.resolve("data"), bytes));
  }

  private Source text(String text) throws IOException {
    return file(text.getBytes(StandardCharsets.UTF_8));
  }

  private static double[] values(Source source) {
    return Samples.rowMajor(ArrayFiles.open(source));
  }

  @ParameterizedTest
  @CsvSource({
    "|b1, 01, 1",
    "|u1, ff, 255",
    "|i1, ff, -1",
    "<u2, feff, 65534",
    ">i2, fffe, -2",
    "<u4, ffffffff, 4294967295",
    "<i8, feffffffffffffff, -2",
    "<u8, 0000000000000080, 9223372036854775808",
    "<f2, 00c1, -2.5",
    "<f2, 0100, 5.9604644775390625E-8",
    ">f4, 3fc00000, 1.5",
    ">f8, 3ff8000000000000, 1.5"
  })
  void readsEachNumpyType(String type, String hex, double value) throws IOException {
    assertThat(values(file(Samples.npy(type, HexFormat.of().parseHex(hex), 1))))
        .containsExactly(value);
  }

  @Test
  void refusesAPickleWithAdviceButReadsItsNeighbours() throws IOException {
    byte[] pickled = Samples.npy("|O", new byte[9], 49);
    assertRefused(() -> values(file(pickled)), "pickled", "numpy.save", "cell and time");
    Path archive =
        file(Samples.zip(Map.of("notes.npy", pickled, "a.npy", Samples.npy(Samples.ramp(2)))))
            .file();
    assertThat(values(Samples.named(archive, "a"))).containsExactly(0, 1);
    assertRefused(() -> values(Samples.named(archive, "notes")), "data:notes", "pickled");
  }

  @Test
  void refusesWhatIsNotARealArray() throws IOException {
    assertRefused(() -> values(file(Samples.npy("<c16", new byte[16], 1))), "real numbers");
    assertRefused(() -> values(file(new byte[40])), "is not a .npy");
    assertRefused(() -> values(file(Samples.gzip(new byte[40]))), "Unpack it");
    assertRefused(
        () -> values(file(Samples.zip(Map.of("sheet.xml", new byte[1])))), "without NumPy arrays");
    Path mat =
        Samples.mat(
            folder.resolve("m.mat"),
            Map.of("z", Mat5.newComplexScalar(1, 2), "s", Mat5.newString("hi")));
    assertRefused(() -> values(Samples.named(mat, "z")), "m.mat:z is complex");
    assertRefused(() -> values(Samples.named(mat, "s")), "m.mat:s is text");
  }

  @Test
  void neverGuessesAVariable() throws IOException {
    var array = Samples.matrix(Samples.ramp(4), 2, 2);
    Path mat =
        Samples.mat(
            folder.resolve("m.mat"),
            Map.of("stim", array, "rec", Mat5.newStruct().set("counts", array)));
    assertRefused(() -> values(Source.of(mat)), "stim", "rec/counts", "m.mat:NAME");
    assertRefused(() -> values(Samples.named(mat, "rec")), "rec/counts");
    assertRefused(() -> values(Samples.named(mat, "stin")), "Did you mean 'stim'");
    assertRefused(
        () -> values(Samples.named(file(Samples.npy(Samples.ramp(2))).file(), "x")),
        "Leave out ':x'");
  }

  @Test
  void sparseMatricesKeepTheirZeros() throws IOException {
    assertThat(values(Samples.named(Samples.resource("version73.mat"), "sparse")))
        .containsExactly(0, 0, 2, 1, 0, 0);
    // The library writes no sparse matrices: flags, shape, name, rows, column starts, values.
    int[] words = {
      14, 112, 6, 8, 5, 2, 5, 8, 2, 3, 0x10001, 's', 5, 8, 1, 0, 5, 16, 0, 1, 1, 2, 5, 8, 1, 2
    };
    words[1] = 4 * (words.length - 2);
    ByteBuffer bytes = ByteBuffer.allocate(128 + 4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put(
        String.format("%-124s\0\1IM", "MATLAB 5.0 MAT-file").getBytes(StandardCharsets.US_ASCII));
    bytes.asIntBuffer().put(words);
    assertThat(values(file(bytes.array()))).containsExactly(0, 0, 2, 1, 0, 0);
  }

  @Test
  void chunksThatWereNeverWrittenDoNotPassForZeros() {
    assertThat(
            Arrays.toString(values(Samples.named(Samples.resource("version73.mat"), "unfinished"))))
        .isEqualTo("[1.0, 1.0, NaN, NaN]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2.5\n3,4\n",
        "1\t2,5\r\n3\t4\r\n",
        "% MATLAB\n 1.0e+00  2.5e+00\n\n 3.0e+00  4.0e+00",
        ",a,b\n0,1,2.5\n1,3,4\n"
      })
  void readsNumericText(String text) throws IOException {
    assertThat(values(text(text))).containsExactly(1, 2.5, 3, 4);
  }

  @Test
  void textLosesNoRowAndGainsNoColumnInSilence() throws IOException {
    assertRefused(() -> values(text("nan nan\n1 2\n3 4\n")), "line 1", "nan");
    assertRefused(() -> values(text("1 2\n3\n5 6\n7 8\n")), "line 2");
    for (String spoilt : List.of("n/a", "NaN", "#DIV/0!", "about 0.5")) {
      assertRefused(() -> values(text("onset\n" + spoilt + "\n1\n2\n")), "line 2", spoilt);
      assertRefused(() -> values(text(spoilt + "\n1\n2\n")), "line 1", spoilt);
    }
    assertThat(values(text("Rig 2\nonset,\n1,\n2,\n"))).containsExactly(1, 2);
    Source timed = text("time,contrast\n0,5\n1,6\n");
    assertRefused(() -> values(timed), "Name one");
    assertThat(values(Samples.named(timed.file(), "contrast"))).containsExactly(5, 6);
  }

  @Test
  void aFeatureFolderMustBeWholeAndEven() throws IOException {
    Source source = Stored.FEATURE_FOLDER.write(folder);
    Files.writeString(source.file().resolve("fv_11.csv"), "1\n2\n");
    assertRefused(() -> values(source), "fv_11.csv has 2 values", "has 5");
    Files.delete(source.file().resolve("fv_7.csv"));
    assertRefused(() -> values(source), "fv_7.csv", "without gaps");
  }
}
