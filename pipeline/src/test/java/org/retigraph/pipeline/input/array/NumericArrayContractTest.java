package org.retigraph.pipeline.input.array;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.io.Folders;
import org.retigraph.pipeline.util.io.Source;

/** What every format's array must do. */
class NumericArrayContractTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everySliceOfEveryAxisIsRightFromAnyThread(Stored format) throws IOException {
    NumericArray array = ArrayFiles.open(format.write(folder));
    assertThat(array.shape()).isEqualTo(format.shape());
    List<int[]> slices = new ArrayList<>();
    for (int axis = 0; axis < array.shape().length; axis++) {
      for (int from = 0; from < array.shape()[axis]; from++) {
        for (int to = from + 1; to <= array.shape()[axis]; to++) {
          slices.add(new int[] {axis, from, to});
        }
      }
    }
    slices.parallelStream().forEach(slice -> assertSlice(array, slice[0], slice[1], slice[2]));
  }

  private static void assertSlice(NumericArray array, int axis, int from, int to) {
    int[] shape = array.shape();
    double[] expected =
        IntStream.range(0, 60)
            .filter(
                i -> Samples.index(i, shape)[axis] >= from && Samples.index(i, shape)[axis] < to)
            .asDoubleStream()
            .toArray();
    shape[axis] = to - from;
    assertThat(Samples.rowMajor(array.read(axis, from, to), shape, array.columnMajor()))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  void callersOwnWhatTheyGet(Stored format) throws IOException {
    NumericArray array = ArrayFiles.open(format.write(folder));
    array.shape()[0] = 99;
    Arrays.fill(array.read(0, 0, 1), -1);
    assertThat(Samples.rowMajor(array)).isEqualTo(Samples.ramp(60));
  }

  @ParameterizedTest
  @EnumSource
  void onlyMatAndHdf5LackACustomaryOrderOfAxes(Stored format) throws IOException {
    assertThat(ArrayFiles.open(format.write(folder)).conventional())
        .isEqualTo(!format.name().matches("MAT.*|HDF5.*"));
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"TEXT", "TABLE", "FEATURE_FOLDER"})
  void aCutOffFileIsRefused(Stored format) throws IOException {
    Source source = format.write(folder);
    Path file = someFile(source);
    byte[] whole = Files.readAllBytes(file);
    for (int percent : new int[] {30, 60, 75}) {
      Files.write(file, Arrays.copyOf(whole, whole.length * percent / 100));
      Samples.assertRefused(() -> Samples.rowMajor(ArrayFiles.open(source)), file.toString());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aMutatedFileIsReadOrRefusedButNothingElse(Stored format) throws IOException {
    Source source = format.write(folder);
    Path file = someFile(source);
    byte[] original = Files.readAllBytes(file);
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int trial = 0; trial < 100; trial++) {
      Files.delete(file);
      Files.write(file, Samples.mutated(original, random));
      try {
        NumericArray array = ArrayFiles.open(source);
        assertThat(array.readAll(source)).hasSize((int) SizeLimits.product(array.shape()));
      } catch (InputException e) {
        assertThat(e).hasMessageContaining(source.file().toString());
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  private static Path someFile(Source source) throws IOException {
    return Folders.files(source.file()).get(0);
  }
}
