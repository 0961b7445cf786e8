package org.retigraph.pipeline.run.open;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

class OpenerTest {
  private static final int FRAMES = 60;
  private static final Screen SLOW =
      new Screen(
          "the model", new FrameSize(3, 2), Optional.of(new FrameRate(30, 1)), Optional.empty());

  @TempDir Path folder;
  private Experiment experiment;
  private Opener opener;

  /** One second at 60 Hz, in which the cell a fires twice and the cell b once. */
  @BeforeEach
  void record() throws IOException {
    double[] pixels = new SplittableRandom(1).doubles(FRAMES * 6).toArray();
    Path movie = Recordings.npy(folder.resolve("movie.npy"), pixels, FRAMES, 2, 3);
    Path spikes =
        Files.writeString(folder.resolve("spikes.csv"), "cell,time (s)\na,0.125\nb,0.3\na,0.91\n");
    experiment =
        Experiment.defaults()
            .with("movie", movie.toString())
            .with("rate", "60")
            .with("spikes", spikes.toString())
            .with("extractor", "pixels");
    opener = new Opener(experiment.workspace().resources());
  }

  private static SpikeCounts spikes(OpenStimulus opened) {
    return opened.stimulus().spikes().orElseThrow();
  }

  @Test
  void aSingleStimulusIsASessionOfOne() {
    Experiment listed =
        experiment
            .with("movie", "auto")
            .with("stimuli.only.movie", folder.resolve("movie.npy").toString());
    OpenRecording single = opener.recording(experiment);
    OpenRecording session = opener.recording(listed);
    assertThat(session.featureSets().get(0).fingerprint())
        .isEqualTo(single.featureSets().get(0).fingerprint());
    for (OpenRecording opened : List.of(single, session)) {
      assertThat(spikes(opened.first()).times(0, 0).orElseThrow())
          .containsExactly(new double[] {7.5, 54.6}, within(1e-9));
    }
  }

  @Test
  void aTestsSpikesFollowItOntoTheModelsScreenAndCells() {
    SpikeCounts spikes =
        spikes(
            opener.test(
                experiment,
                SLOW,
                Optional.of(new TrainedCells("the model", List.of("a", "c"), Optional.empty()))));
    assertThat(spikes.cells()).containsExactly("a");
    assertThat(spikes.frames()).isEqualTo(30);
    assertThat(spikes.times(0, 0).orElseThrow())
        .containsExactly(new double[] {3.75, 27.3}, within(1e-9));
  }

  @Test
  void countsThatWereSharedOutAmongOtherFramesGiveNoFinerBins() {
    double[] shownAt = IntStream.range(0, FRAMES).mapToDouble(frame -> frame / 60.0).toArray();
    Experiment timed =
        experiment.with(
            "spikes.frame-times",
            Recordings.npy(folder.resolve("t.npy"), shownAt, FRAMES).toString());
    assertThat(spikes(opener.recording(timed).first()).times(0, 0)).isPresent();
    SpikeCounts resampled = spikes(opener.test(timed, SLOW, Optional.empty()));
    assertThat(resampled.counts(0, 0, 2)[7]).isOne();
    assertThatThrownBy(() -> resampled.counts(0, 0, 3))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("resampling");
  }

  @Test
  void stimuliAloneNeedNoSpikes() {
    Experiment silent = experiment.with("spikes", "auto");
    assertThat(opener.stimuli(silent).recording().spikes()).isEmpty();
    assertThatThrownBy(() -> opener.recording(silent))
        .hasMessage("There are no spikes. Give --spikes.");
  }
}
