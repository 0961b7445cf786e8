package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Several stimuli in one file, still images, and cells that were not always observed. */
class SessionTest extends Binning {
  private static final double GAP = Double.NaN;
  private static final Optional<FrameRate> TEN_HERTZ = Optional.of(new FrameRate(10, 1));

  private static Spikes open(Path file, String... settings) {
    Experiment experiment = Experiment.defaults();
    for (int i = 0; i < settings.length; i += 2) {
      experiment = experiment.with("spikes." + settings[i], settings[i + 1]);
    }
    return SpikeFiles.open(
        Source.of(file),
        Optional.empty(),
        experiment.settings().get(SpikeSettings.class),
        new RunLog());
  }

  @Test
  void aTableIsSplitByItsStimuli() throws IOException {
    Path table =
        text(
            "a.csv",
            """
            cell,stimulus,trial,time_s
            1,Noise,1,0.05
            2,noise,1,0.15
            2,mean grey,7,0.05
            2,mean grey,8,
            """);
    Spikes spikes = open(table);
    assertThat(spikes.stimuli()).containsExactly("mean grey", "Noise");
    assertThat(spikes.ofStimulus("NOISE").perFrame(2, TEN_HERTZ).counts())
        .isDeepEqualTo(new short[][][] {{{1, 0}, {0, 1}}});
    assertThat(spikes.ofStimulus("noise").showings(2, TEN_HERTZ)).isEmpty();
    assertThatThrownBy(() -> spikes.ofStimulus("fish")).hasMessageContaining("mean grey, Noise");
    assertThat(open(table, "stimulus", "noise").stimuli()).isEmpty();

    run(table, "--rate 10 --frames 2").refused("--set 'spikes.stimulus=mean grey'");
    SpikeCounts grey = bin(table, "--rate 10 --frames 2", "stimulus=mean grey");
    assertThat(grey.cells()).containsExactly("2");
    assertThat(grey.counts()).isDeepEqualTo(new short[][][] {{{1, 0}}, {{0, 0}}});
    assertThat(bin(table, "--rate 10 --frames 2", "columns=stimulus:none").repeats()).isEqualTo(3);
    run(times(1), "--rate 1 --frames 2", "stimulus=noise").refused("no column of stimuli");
    run(text("b.csv", "cell,stim,time_s\n1,a,0\n1,,0\n1,b,0\n"), "", "stimulus=a")
        .refused("line 3");
  }

  @Test
  void showingsAreOnTheSessionsClock() throws IOException {
    Path triggers = text("triggers.txt", "5\n9\n");
    assertThat(
            open(times(5.6), "triggers", triggers.toString(), "offset", "0.5")
                .showings(20, TEN_HERTZ))
        .containsExactly(new Spikes.Showing(5.5, 7.5), new Spikes.Showing(9.5, 11.5));
    Path frames = text("frames.txt", "1\n2\n3\n11\n12\n13\n");
    assertThat(open(times(2), "frame-times", frames.toString()).showings(3, Optional.empty()))
        .containsExactly(new Spikes.Showing(1, 4), new Spikes.Showing(11, 14));
    assertThat(open(npy("counts.npy", new double[] {0, 1})).showings(2, TEN_HERTZ)).isEmpty();
  }

  @Test
  void countsToImagesNeedNoRate() throws IOException {
    Path counts = npy("a.npy", new double[] {1, 2, 3, GAP, 5, 6}, 3, 2);
    assertThat(bin(counts, "--spike-axes image,cell").counts())
        .isDeepEqualTo(new short[][][] {{{1, 3, 5}, {2, -1, 6}}});
    run(counts, "--spike-axes image,cell --frames 4").refused("4 images", "counts for 3");
    run(counts, "--spike-axes image,cell", "rate=50").refused("for each image");
  }

  @Test
  void aMissingRepeatIsNeitherPaddingNorSilence() throws IOException {
    Path counts = npy("a.npy", new double[] {9, 8, GAP, GAP, 0, 0}, 3, 2);
    assertThat(bin(counts, "--spike-axes repeat,time").counts())
        .isDeepEqualTo(new short[][][] {{{9, 8}}, {{-1, -1}}});
    assertThat(notes).contains("missing", "2 of 6").doesNotContain("silent in the last");
    assertThat(train(npy("b.npy", new double[] {1, GAP, 1}), "")).containsExactly(1, -1, 1);
    run(npy("c.npy", new double[] {GAP, GAP}), "").refused("no cell was observed");
  }

  @Test
  void aFrameThatIsPartlyUnobservedIsMissing() throws IOException {
    Path counts = npy("a.npy", new double[] {1, 1, 1, GAP, 1, 1, GAP, GAP, 2, 0});
    assertThat(train(counts, "--rate 50", "rate=100")).containsExactly(2, -1, 2, -1, 2);
  }

  @Test
  void nwbSaysWhenEachUnitWasObservedAndWhenNoneWas() throws IOException {
    Path nwb =
        Samples.hdf5(
            folder.resolve("a.nwb"),
            hdf -> {
              var units = hdf.putGroup("units");
              units.putDataset("id", new int[] {0, 1});
              units.putDataset("spike_times", new double[] {0.05, 0.35, 1.05, 1.35, 0.05, 1.35});
              units.putDataset("spike_times_index", new int[] {4, 6});
              units.putDataset(
                  "obs_intervals", new double[][] {{0, 2}, {1.25, 2}, {0, 0.1}, {0.1, 0.3}});
              units.putDataset("obs_intervals_index", new int[] {1, 4});
              var invalid = hdf.putGroup("intervals").putGroup("invalid_times");
              invalid.putDataset("start_time", new double[] {0.1});
              invalid.putDataset("stop_time", new double[] {0.2});
            });
    assertThat(bin(nwb, "--rate 10 --frames 4", "triggers=" + text("t.txt", "0\n1\n")).counts())
        .isDeepEqualTo(
            new short[][][] {{{1, -1, 0, 1}, {1, -1, 0, -1}}, {{1, 0, 0, 1}, {-1, -1, -1, 1}}});
  }

  @Test
  void theOutputIsCheckedBeforeTheSpikesAreRead() throws IOException {
    text("out.npy", "somebody's work");
    run(text("broken.csv", "cell,time\n1,x\n"), "").refused("would be overwritten");
  }
}
