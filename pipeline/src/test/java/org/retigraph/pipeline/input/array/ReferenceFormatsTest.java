package org.retigraph.pipeline.input.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.testing.ReferenceData;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Other programs' files give the values that Python reads from them. */
@Tag("reference")
class ReferenceFormatsTest {
  private static JsonNode expected() throws IOException {
    return new JsonMapper().readTree(Files.readString(file("expected.json")));
  }

  private static Path file(String name) {
    return ReferenceData.file("data/formats/" + name);
  }

  @Test
  void everyArraySampleReadsAsExpected() throws IOException {
    int checked = 0;
    for (Map.Entry<String, JsonNode> sample : expected().properties()) {
      Path file = file(sample.getKey());
      if (sample.getKey().startsWith("mat")) {
        for (Map.Entry<String, JsonNode> variable : sample.getValue().properties()) {
          checked += checkVariable(Samples.named(file, variable.getKey()), variable.getValue());
        }
      } else if (sample.getValue().has("lengths")) {
        Samples.assertRefused(() -> ArrayFiles.open(Source.of(file)), "pickled");
      } else if (sample.getValue().has("nansum")) {
        check(ArrayFiles.open(Source.of(file)), sample.getValue());
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(50);
  }

  /** Returns the number of arrays that were compared. */
  private static int checkVariable(Source source, JsonNode expected) {
    if (source.toString().contains("sparse_")) {
      NumericArray sparse = ArrayFiles.open(Samples.named(source.file(), "data.sparse_"));
      double[] dense = new double[80];
      dense[1 * 8 + 4] = 6;
      dense[3 * 8 + 7] = 7;
      assertThat(Samples.rowMajor(sparse)).isEqualTo(dense);
      return 1;
    }
    if (ArrayFiles.find(source) instanceof Variable.Cells cells) {
      return checkCells(cells, expected);
    }
    if (!expected.has("nansum")
        || Set.of("char", "missing").contains(expected.path("matlab_class").asString(""))) {
      Samples.assertRefused(() -> ArrayFiles.open(source), "not an array of real numbers");
      return 0;
    }
    check(ArrayFiles.open(source), expected);
    return 1;
  }

  private static int checkCells(Variable.Cells cells, JsonNode expected) {
    if (expected.has("cell_shape")) {
      assertThat(cells.shape()).isEqualTo(integers(expected.get("cell_shape")));
      List<double[]> items =
          IntStream.range(0, 38 * 30).mapToObj(i -> item(cells, i).readList("item")).toList();
      assertThat(items.stream().mapToInt(item -> item.length).sum())
          .isEqualTo(expected.get("total_elements").asInt());
      assertThat(items)
          .filteredOn(item -> item.length == 0)
          .hasSize(expected.get("empty_cells").asInt());
      check(item(cells, 0), expected.get("cell_0_0"));
      return 1;
    }
    assertThat(cells.shape()).isEqualTo(integers(expected.get("shape")));
    int checked = 0;
    for (int i = 0; i < expected.get("items").size(); i++) {
      JsonNode item = expected.get("items").get(i);
      int position = i;
      // Python shows text as 16-bit codes, and empty text as its shape.
      if (item.get("dtype").asString().matches("<u[28]")) {
        Samples.assertRefused(() -> item(cells, position), "not an array of real numbers");
      } else {
        check(item(cells, i), item);
        checked++;
      }
    }
    return checked;
  }

  private static NumericArray item(Variable.Cells cells, int position) {
    return ArrayFiles.numbers(Source.of(Path.of(cells.name())), cells.item().apply(position));
  }

  private static int[] integers(JsonNode list) {
    return list.valueStream().mapToInt(JsonNode::asInt).toArray();
  }

  private static void check(NumericArray array, JsonNode expected) {
    assertThat(array.shape()).isEqualTo(integers(expected.get("shape")));
    double[] values = Samples.rowMajor(array);
    double[] first =
        expected
            .get("first_row_major")
            .valueStream()
            .mapToDouble(v -> v.isNull() ? Double.NaN : v.asDouble())
            .toArray();
    assertThat(Arrays.copyOf(values, first.length)).isEqualTo(first);
    DoubleSummaryStatistics found =
        Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    double sum = expected.get("nansum").asDouble();
    assertThat(found.getSum()).isCloseTo(sum, within(1e-12 * Math.abs(sum)));
    if (found.getCount() > 0) {
      assertThat(found.getMin()).isEqualTo(expected.get("min").asDouble());
      assertThat(found.getMax()).isEqualTo(expected.get("max").asDouble());
    }
    for (int page = 0; page < expected.path("page_sums").size(); page++) {
      assertThat(Arrays.stream(array.read(0, page, page + 1)).sum())
          .isEqualTo(expected.get("page_sums").get(page).asDouble());
    }
  }

  private static SpikeCounts totals(String name) {
    return SpikeFiles.open(
            Source.of(file(name)), Optional.empty(), SpikeSettings.DEFAULT, new RunLog())
        .perFrame(1, Optional.of(new FrameRate(1, 2000)));
  }

  @Test
  void nwbUnitsKeepTheirIds() throws IOException {
    JsonNode expected = expected().get("nwb/A8604-211122.nwb");
    SpikeCounts counts = totals("nwb/A8604-211122.nwb");
    assertThat(counts.cells().stream().mapToInt(Integer::parseInt).toArray())
        .isEqualTo(integers(expected.get("ids")));
    assertThat(Arrays.stream(counts.counts()[0]).mapToInt(cell -> cell[0]).toArray())
        .isEqualTo(integers(expected.get("spikes_per_unit")));
    check(
        ArrayFiles.open(Samples.named(file("nwb/A8604-211122.nwb"), "units/spike_times")),
        expected.get("spike_times"));
  }

  @Test
  void phyKeepsUnlabelledClusters() throws IOException {
    JsonNode expected = expected().get("phy_template");
    SpikeCounts counts = totals("phy_template");
    assertThat(counts.cells()).hasSize(expected.get("n_clusters").asInt());
    assertThat(Arrays.stream(counts.counts()[0]).mapToInt(cell -> cell[0]).sum())
        .isEqualTo(expected.get("n_spikes").asInt());
    expected
        .get("spikes_of_first_clusters")
        .forEachEntry(
            (id, spikes) ->
                assertThat((int) counts.counts()[0][counts.cells().indexOf(id)][0])
                    .isEqualTo(spikes.asInt()));
  }

  @Test
  void theSalamandersSpikeAtTheVeryEndIsLeftOut(@TempDir Path folder) {
    Cli run =
        Cli.run(
            "bin",
            file("mat5/Movie1Exp1.mat"),
            "--set",
            "spikes.unit=ms",
            "--rate",
            30,
            "--frames",
            540,
            "--out",
            folder.resolve("c.npy"));
    assertThat(run.succeeded().out()).contains("(30, 38, 540)");
    assertThat(run.err()).contains("outside the stimulus: 1 of 26968");
  }

  @Test
  void mnistHasItsKnownCountsOfZerosAndOnes() {
    RunLog log = new RunLog();
    Stills stills =
        Stills.open(
            Source.of(ReferenceData.file("data/mnist/t10k-images-idx3-ubyte.gz")),
            Optional.of(Source.of(ReferenceData.file("data/mnist/t10k-labels-idx1-ubyte.gz"))),
            Optional.of(Names.parse("0,1")),
            source -> OpenMovie.of(source, Optional.empty(), MovieSettings.DEFAULT, log),
            log);
    assertThat(stills.ids()).hasSize(980 + 1135).startsWith(2, 3, 5);
    assertThat(stills.opened().movie().size()).isEqualTo(new FrameSize(28, 28));
  }
}
