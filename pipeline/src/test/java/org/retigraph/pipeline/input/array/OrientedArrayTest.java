package org.retigraph.pipeline.input.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.retigraph.pipeline.input.array.Samples.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

class OrientedArrayTest {
  private static final List<String> ROLES = List.of("time", "y", "x");

  @TempDir Path folder;

  private static List<double[]> rows(Source source, String axes) {
    List<double[]> rows = new ArrayList<>();
    new OrientedArray(source, ArrayFiles.open(source), Names.parse(axes), ROLES, "--axes")
        .rows()
        .forEachRemaining(rows::add);
    return rows;
  }

  private Source npy(double[] values, int... shape) throws IOException {
    return Source.of(Files.write(folder.resolve("a.npy"), Samples.npy(values, shape)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"time,y,x", "time,x,y", "y,time,x", "x,time,y", "y,x,time", "x,y,time"})
  void anyOrderOfAxesGivesRowsOfYThenX(String axes) throws IOException {
    List<String> names = List.of(axes.split(","));
    int[] strides =
        ROLES.stream().mapToInt(role -> new int[] {20, 5, 1}[names.indexOf(role)]).toArray();
    int[] shape = ROLES.stream().mapToInt(role -> 3 + names.indexOf(role)).toArray();
    double[] expected =
        IntStream.range(0, 60)
            .mapToObj(i -> Samples.index(i, shape))
            .mapToDouble(at -> at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2])
            .toArray();
    for (Stored format : List.of(Stored.NPY, Stored.MAT5)) {
      assertThat(
              rows(format.write(folder), axes).stream().flatMapToDouble(Arrays::stream).toArray())
          .isEqualTo(expected);
    }
  }

  @Test
  void rowsContinueAcrossSlabs() throws IOException {
    List<double[]> rows = rows(npy(Samples.ramp(1_200_000), 400_000, 3), "x,time");
    assertThat(rows)
        .map(row -> row[399_999])
        .containsExactly(1_199_997.0, 1_199_998.0, 1_199_999.0);
  }

  @Test
  void axesOfLengthOneMayBeLeftOut() throws IOException {
    assertThat(rows(npy(Samples.ramp(2), 1, 2, 1), "time"))
        .containsExactly(new double[] {0}, new double[] {1});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"time,y; (3, 4, 5)", "time,y,y; once", "tim,y,x; Did you mean 'time'"})
  void refusesAxesThatDoNotFit(String axes, String words) {
    assertRefused(() -> rows(Stored.NPY.write(folder), axes), "--axes", words);
  }

  @Test
  void namesThePlaceOfANan() {
    double[] values = Samples.ramp(60);
    values[20 + 2 * 5 + 3] = Double.NaN;
    assertRefused(() -> rows(npy(values, 3, 4, 5), "y,x,time"), "NaN at time 3, y 1, x 2");
  }

  @Test
  void refusesAnEmptyArray() {
    assertRefused(() -> rows(npy(new double[0], 0, 4, 5), "time,y,x"), "empty");
  }
}
