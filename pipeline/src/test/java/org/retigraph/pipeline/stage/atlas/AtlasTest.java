package org.retigraph.pipeline.stage.atlas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.atlas.Polarity;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.study.Run;
import org.retigraph.testing.Partitions;

/** From files to {@code cells.csv}, on simulated cells whose properties are known. */
class AtlasTest {
  @TempDir Path folder;

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }

  @Test
  void cellsWithRectifiedSubunitsUnderACorrelatedMovieAreMeasuredAndTyped() throws IOException {
    SubunitRetina retina = SubunitRetina.of(6000, 11, 12, 32, 1);
    Path out = folder.resolve("out");
    Run.into(out, retina.experiment(folder).with("movie.pixel-size", "30"));
    assertThat(Recordings.text(out.resolve("cells.csv")))
        .startsWith(
            "cell,row,column,sigma_major,sigma_minor,angle,polarity,latency_ms,biphasic_index,type,");
    List<Map<String, String>> rows = Recordings.rows(out.resolve("cells.csv"));
    double frame = 1000 / SubunitRetina.HERTZ;
    for (int k = 0; k < retina.cells().size(); k++) {
      SubunitRetina.Cell truth = retina.cells().get(k);
      Map<String, String> row = rows.get(k);
      assertThat(
              Math.hypot(number(row, "row") - truth.row(), number(row, "column") - truth.column()))
          .isLessThan(1);
      assertThat(Math.sqrt(number(row, "sigma_major") * number(row, "sigma_minor")) / truth.sigma())
          .isBetween(0.8, 1.2);
      assertThat(number(row, "sigma_major_um"))
          .isCloseTo(30 * number(row, "sigma_major"), within(1e-3));
      assertThat(number(row, "latency_ms")).isCloseTo(truth.latency() * frame, within(frame));
      assertThat(number(row, "biphasic_index")).isCloseTo(0.4, within(0.2));
      assertThat(row)
          .containsEntry("polarity", truth.polarity().label())
          .containsEntry("duplicate_of", "");
    }
    assertThat(
            Partitions.adjustedRandIndex(
                rows.stream().mapToInt(row -> Integer.parseInt(row.get("type"))).toArray(),
                retina.cells().stream().mapToInt(SubunitRetina.Cell::type).toArray()))
        .isGreaterThanOrEqualTo(0.9);
    checkTheFullFilters(out.resolve("fields.npz"), retina);
  }

  /** A cell of one polarity has its strongest weight at its own place and latency. */
  private static void checkTheFullFilters(Path file, SubunitRetina retina) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      ZipEntry entry = zip.getEntry("filters.npy");
      InputStream in = zip.getInputStream(entry);
      NpyHeader.read(in, entry.getSize(), "filters");
      FloatBuffer values =
          ByteBuffer.wrap(in.readAllBytes()).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
      int size = values.capacity() / retina.cells().size();
      for (int k = 0; k < retina.cells().size(); k++) {
        SubunitRetina.Cell truth = retina.cells().get(k);
        int first = k * size;
        double sign = truth.polarity() == Polarity.OFF ? -1 : 1;
        int peak =
            Rows.largest(
                IntStream.range(0, size).mapToDouble(i -> sign * values.get(first + i)).toArray(),
                1)[0];
        if (!truth.polarity().isUnsigned()) {
          assertThat((double) Math.floorDiv(peak, 11 * 12)).isCloseTo(truth.latency(), within(1.0));
          assertThat(
                  Math.hypot(
                      Math.floorDiv(peak, 12) % 11 - truth.row(), peak % 12 - truth.column()))
              .isLessThan(2);
        }
      }
    }
  }
}
