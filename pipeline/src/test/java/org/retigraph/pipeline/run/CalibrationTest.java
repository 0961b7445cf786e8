package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.replay.Clips;

/** Simulated spikes that ignore the stimulus. The manual's figures come from many more seeds. */
class CalibrationTest {
  private static final int WIDTH = 16;

  @TempDir Path folder;

  private Experiment ridge(DMatrixRMaj features, DMatrixRMaj drive, long seed) {
    return Recordings.experiment(
            Recordings.features(folder, features, Recordings.driven(drive, 1, 1, seed)))
        .with("model", "ridge")
        .with("protocol.folds", "10");
  }

  private static List<Results> run(int seeds, LongFunction<Experiment> experiment) {
    return LongStream.range(0, seeds).mapToObj(experiment).map(Pipeline::run).toList();
  }

  private static long wins(List<Results> all) {
    return all.stream()
        .filter(results -> results.evaluations().get(0).verdict() == Verdict.BEATS_CONTROLS)
        .count();
  }

  @Test
  void theIntervalMissesChanceAboutAsOftenAsItClaims() {
    List<Results> all =
        run(
            100,
            seed -> {
              SplittableRandom random = new SplittableRandom(seed);
              return ridge(
                  Clips.smooth(900, WIDTH, 3, random), Clips.smooth(900, 1, 2, random), seed);
            });
    // At a true 5 %, a count outside this range has a chance of under 2 %.
    assertThat(
            all.stream()
                .map(Results::headline)
                .filter(found -> found.low() > 0.5 || found.high() < 0.5)
                .count())
        .isBetween(1L, 10L);
    assertThat(wins(all)).isLessThanOrEqualTo(4);
  }

  @Test
  void aDriftInBothStimulusAndFiringIsNoSignal() {
    List<Results> all =
        run(
            12,
            seed -> {
              SplittableRandom random = new SplittableRandom(seed);
              DMatrixRMaj features = Dense.gaussian(2400, WIDTH, random);
              DMatrixRMaj drive = Dense.gaussian(2400, 1, random);
              Arrays.setAll(
                  features.data, at -> features.data[at] + 2.5 * at / features.data.length);
              Arrays.setAll(drive.data, t -> drive.data[t] + 1.5 - t / 1200.0);
              return ridge(features, drive, seed);
            });
    assertThat(all).allMatch(results -> results.headline().low() > 0.5);
    assertThat(wins(all)).isLessThanOrEqualTo(1);
  }

  @Test
  void shuffledClipsScoreAtChanceAndARealCellIsStillFound() {
    BiFunction<Long, Boolean, Experiment> shuffled =
        (seed, real) -> {
          SplittableRandom random = new SplittableRandom(seed);
          int[] frames =
              IntStream.range(0, 4)
                  .flatMap(showing -> Arrays.stream(Rows.shuffled(Rows.all(24), random)))
                  .flatMap(clip -> IntStream.range(0, 30).map(t -> 60 * clip + t))
                  .toArray();
          DMatrixRMaj movie = Dense.rows(Clips.smooth(1440, 64, 2, random), frames);
          return ridge(
              movie, real ? movie : Dense.rows(Clips.smooth(1440, 1, 2, random), frames), seed);
        };
    assertThat(
            run(8, seed -> shuffled.apply(seed, false)).stream()
                .mapToDouble(results -> results.headline().value())
                .average()
                .orElseThrow())
        .isCloseTo(0.5, within(0.04));
    assertThat(wins(run(1, seed -> shuffled.apply(seed, true)))).isOne();
  }

  @Test
  void slowReadyMadeFeaturesGetALongerGap() {
    SplittableRandom random = new SplittableRandom(0);
    Results results =
        Pipeline.run(
            ridge(Clips.smooth(4000, WIDTH, 30, random), Clips.smooth(4000, 1, 2, random), 0));
    assertThat(results.crossValidation().gap()).isBetween(80, 120);
  }
}
