package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import io.jhdf.api.WritableGroup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.Movie;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** What an NWB file says about its units and its stimulus. */
class NwbTest extends Binning {
  private static final String TWO_FRAMES = "--rate 1 --frames 2";

  private static WritableGroup units(WritableGroup parent, double... times) {
    WritableGroup units = parent.putGroup("units");
    units.putDataset("id", Rows.all(times.length));
    units.putDataset("spike_times", times);
    units.putDataset("spike_times_index", IntStream.rangeClosed(1, times.length).toArray());
    return units;
  }

  private static WritableGroup series(WritableGroup root) {
    WritableGroup series = root.putGroup("stimulus").putGroup("presentation").putGroup("noise");
    series.putAttribute("neurodata_type", "OpticalSeries");
    return series;
  }

  private Path file(Consumer<WritableGroup> content) {
    return Samples.hdf5(folder.resolve("a.nwb"), content::accept);
  }

  @Test
  void unitsHaveTheirNamesAndNoiseIsLeftOut() {
    Path nwb =
        file(
            root -> {
              WritableGroup units =
                  units(root.putGroup("processing").putGroup("ecephys"), 0.5, 0.5, 1.5);
              units.putDataset("unit_name", new String[] {"12", "40", "7"});
              units.putDataset("quality", new String[] {"good", "Noise", "mua"});
            });
    SpikeCounts counts = bin(nwb, TWO_FRAMES);
    assertThat(counts.cells()).containsExactly("12", "7");
    assertThat(counts.counts()).isDeepEqualTo(new short[][][] {{{1, 0}, {0, 1}}});
    assertThat(bin(nwb, TWO_FRAMES, "good-only=true").cells()).containsExactly("12");
    assertThat(bin(nwb, TWO_FRAMES, "keep-noise=true").cells()).containsExactly("12", "40", "7");
  }

  @Test
  void aColumnOfOtherLabelsHidesNoQualityAndNamesMayBeNumbers() {
    Path nwb =
        file(
            root -> {
              WritableGroup units = units(root, 0.5, 0.5, 1.5);
              units.putDataset("unit_name", new int[] {12, 40, 7});
              units.putDataset("group", new String[] {"a", "a", "b"});
              units.putDataset("KSLabel", new String[] {"good", "noise", "mua"});
            });
    assertThat(bin(nwb, TWO_FRAMES).cells()).containsExactly("12", "7");
  }

  @Test
  void intervalsWithoutAnIndexAreOneForEachUnit() {
    Path nwb =
        file(
            root ->
                units(root, 1.5, 0.5).putDataset("obs_intervals", new double[][] {{0, 2}, {0, 1}}));
    assertThat(bin(nwb, TWO_FRAMES).counts()).isDeepEqualTo(new short[][][] {{{0, 1}, {1, -1}}});
  }

  @Test
  void binCountsFromTheStartOfASeriesOfItsLengthAndElseSaysSo() {
    Path nwb =
        file(
            root -> {
              units(root, 2.5);
              WritableGroup series = series(root);
              series.putDataset("data", new int[2][2][2]);
              series.putDataset("starting_time", 2.0).putAttribute("rate", 1f);
            });
    assertThat(train(nwb, TWO_FRAMES)).containsExactly(1, 0);
    assertThat(notes).contains("began at 2 s");
    assertThat(train(nwb, TWO_FRAMES, "offset=1")).containsExactly(0, 1);
    assertThat(train(nwb, "--rate 1 --frames 3")).containsExactly(0, 0, 1);
    assertThat(notes).contains("--set spikes.offset=2");
  }

  @Test
  void oneOfSeveralTablesMustBeNamed() {
    Path nwb =
        file(
            root -> {
              units(root.putGroup("a"), 0.5);
              units(root.putGroup("b"), 1.5);
            });
    run(nwb, TWO_FRAMES).refused("a.nwb:a/units", "a.nwb:b/units");
    assertThat(train(nwb + ":b/units", TWO_FRAMES)).containsExactly(0, 1);
  }

  @Test
  void aUnitOverridesTheFormatForTheSpikesAlone() throws IOException {
    assertThat(
            train(
                file(root -> units(root, 11_500)),
                TWO_FRAMES,
                "unit=ms",
                "triggers=" + text("t.txt", "10\n")))
        .containsExactly(0, 1);
  }

  @ParameterizedTest
  @CsvSource({
    "false,seed,0,2",
    "true,seed,0,2",
    "false,spikes.offset,2.1,1",
    "true,spikes.offset,2.1,1",
    "true,rate,20,4"
  })
  void aSeriesStatesItsAxesRateAndStartUnlessASettingDoes(
      boolean stamped, String key, String value, int frame) {
    Path nwb =
        file(
            root -> {
              units(root, 2.22);
              WritableGroup series = series(root);
              series.putDataset(
                  "data",
                  new int[][][] {
                    {{0, 0, 1}, {0, 0, 0}},
                    new int[2][3],
                    new int[2][3],
                    new int[2][3],
                    new int[2][3]
                  });
              series.putDataset("field_of_view", new double[] {1, 1});
              if (stamped) {
                series.putDataset("timestamps", new double[] {2, 2.1, 2.2, 2.3, 2.4});
              } else {
                series.putDataset("starting_time", 2.0).putAttribute("rate", 10f);
              }
            });
    Movie movie =
        OpenMovie.of(Source.of(nwb), Optional.empty(), MovieSettings.DEFAULT, new RunLog()).movie();
    assertThat(movie.size().width()).isEqualTo(2);
    assertThat(movie.rate()).contains(new FrameRate(10, 1));
    Experiment experiment =
        Experiment.defaults()
            .with("movie", nwb.toString())
            .with("spikes", nwb.toString())
            .with(key, value);
    SpikeCounts counts =
        experiment.openSpikes(new RunLog()).perFrame(5, experiment.inputs().rate().or(movie::rate));
    assertThat(counts.counts()[0][0][frame]).isOne();
  }
}
