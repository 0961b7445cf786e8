package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.replay.Clips;
import org.retigraph.pipeline.study.Run;

class LeakTest {
  private static final int SEEDS = 8;
  private static final int WIDTH = 8;

  @TempDir Path folder;

  private static double[] scores(Results results) {
    return results.evaluations().stream()
        .flatMap(model -> model.heldOut().stream())
        .flatMapToDouble(set -> Arrays.stream(set.predictions()))
        .toArray();
  }

  private static SpikeCounts slowSpikes(long seed) {
    return Recordings.driven(Recordings.smoothNoise(1200, 2, 12, 100 + seed), 2, 4, seed);
  }

  private double meanOverSeeds(LongFunction<Experiment> experiment) {
    return LongStream.range(0, SEEDS)
        .mapToDouble(seed -> Pipeline.run(experiment.apply(seed)).headline().value())
        .average()
        .orElseThrow();
  }

  private Experiment noise(long seed) {
    return Recordings.experiment(
        Recordings.features(
            folder, Recordings.smoothNoise(1200, WIDTH, 25, seed), slowSpikes(seed)));
  }

  @Test
  void smoothNoiseScoresAtChanceInBlocksThoughNotUnderTheThesisSplit() {
    assertThat(meanOverSeeds(this::noise)).isCloseTo(0.5, within(0.04));
    assertThat(
            meanOverSeeds(
                seed ->
                    noise(seed)
                        .with("protocol", "thesis")
                        .with("bglr.preset", "thesis")
                        .with("protocol.draws", "2")))
        .isGreaterThan(0.6);
  }

  @Test
  void aMovieOfSmoothNoiseWithAOneFrameWindowScoresAtChance() {
    assertThat(
            meanOverSeeds(
                seed -> {
                  Path movie =
                      Recordings.npy(
                          folder.resolve("noise.npy"),
                          Recordings.smoothNoise(1200, WIDTH, 25, 50 + seed).data,
                          1200,
                          2,
                          4);
                  return noise(seed)
                      .with("movie", movie.toString())
                      .with("extractor", "pixels")
                      .with("pixels.window", "1");
                }))
        .isCloseTo(0.5, within(0.04));
  }

  @ParameterizedTest
  @CsvSource({
    "any,seed=0",
    "top:1,population.denoise=true",
    "groups:2,protocol.balance=sample",
    "cells:0,population.share=3",
    "count,population.components=2"
  })
  void changingABlocksSpikesDoesNotChangeThatBlocksScores(String target, String setting) {
    DMatrixRMaj features = Recordings.smoothNoise(Recordings.FRAMES, WIDTH, 2, 0);
    SpikeCounts spikes = Recordings.driven(features, 6, 3, 0);
    String[] change = setting.split("=", 2);
    // The pattern's result lists the four folds of each of its components in turn.
    Function<Integer, List<List<Double>>> block =
        fold ->
            Pipeline.run(
                    Recordings.experiment(Recordings.features(folder, features, spikes))
                        .with("target", target)
                        .with(change[0], change[1]))
                .evaluations()
                .stream()
                .flatMap(
                    model ->
                        IntStream.iterate(fold, k -> k < model.trainings().size(), k -> k + 4)
                            .mapToObj(model.fits().folds()::get))
                .map(result -> Arrays.stream(result.predictions().of(0, 0)).boxed().toList())
                .toList();
    List<List<Double>> own = block.apply(1);
    List<List<Double>> other = block.apply(3);
    for (short[][] repeat : spikes.counts()) {
      for (int cell = 0; cell < repeat.length; cell++) {
        Arrays.fill(repeat[cell], 150, 300, (short) (cell == 0 ? 1 : 0));
      }
    }
    assertThat(block.apply(1)).isEqualTo(own);
    assertThat(block.apply(3)).isNotEqualTo(other);
  }

  @ParameterizedTest
  @CsvSource({"standardise,1e6", "standardise,1e-6", "none,1e6", "none,1e-6"})
  void theFeaturesUnitChangesNoPrediction(String transform, double factor) {
    DMatrixRMaj features = Recordings.smoothNoise(Recordings.FRAMES, WIDTH, 2, 0);
    SpikeCounts spikes = Recordings.driven(features, 2, 3, 0);
    Supplier<double[]> run =
        () ->
            scores(
                Pipeline.run(
                    Recordings.experiment(Recordings.features(folder, features, spikes))
                        .with("transform", transform)));
    double[] plain = run.get();
    CommonOps_DDRM.scale(factor, features);
    double[] scaled = run.get();
    assertThat(Arrays.stream(scaled).map(Math::signum).toArray())
        .isEqualTo(Arrays.stream(plain).map(Math::signum).toArray());
    assertThat(scaled).containsExactly(plain, within(1e-3));
  }

  @Test
  void aFrozenMovieScoresZeroEverywhere() {
    List<Object> options = Recordings.movie(folder);
    Recordings.npy(
        folder.resolve("movie.npy"),
        DoubleStream.generate(() -> 0.3).limit(6 * Recordings.FRAMES).toArray(),
        Recordings.FRAMES,
        2,
        3);
    Results results =
        Run.into(
            folder.resolve("out"), Recordings.experiment(options).with("extractor", "pixels,dog"));
    assertThat(scores(results)).containsOnly(0);
    assertThat(results.evaluations()).allMatch(model -> model.verdict() == Verdict.NO_BETTER);
  }

  @Test
  void comparedExtractorsShareTheirFramesAndTheWidestGap() {
    Experiment experiment =
        Recordings.experiment(Recordings.movie(folder))
            .with("extractor", "pixels,dog,pixels+dog")
            .with("pixels.window", "45")
            .with("transform", "change:5,stride:9")
            .with("model", "ridge");
    Results results = Pipeline.run(experiment);
    assertThat(results.crossValidation().gap()).isEqualTo(50);
    assertThat(results.evaluations())
        .hasSize(3)
        .allMatch(model -> model.heldOut().get(0).frames()[0] == 49);
    assertThat(Pipeline.run(experiment.with("loop", "true").with("rate", "120")).crossValidation())
        .matches(design -> design.gap() == 84 && design.frames()[0] == 0);
  }

  /** A clip of noise, shown again and again with a little noise of its own, as video would add. */
  private static DMatrixRMaj replayed(int period, double memory, long seed) {
    DMatrixRMaj frames =
        Dense.rows(
            Recordings.smoothNoise(period, WIDTH, memory, seed),
            IntStream.range(0, 1200).map(t -> t % period).toArray());
    Dense.addScaled(frames.data, 0.1, Dense.gaussian(1200, WIDTH, new SplittableRandom(seed)).data);
    return frames;
  }

  @Test
  void aReplayedClipIsHeldOutInEveryShowing() {
    LongFunction<Experiment> unrelated =
        seed ->
            Recordings.experiment(
                    Recordings.features(
                        folder,
                        replayed(300, 1, seed),
                        Recordings.driven(replayed(300, 1, 100 + seed), 1, 1, seed)))
                .with("model", "knn");
    assertThat(meanOverSeeds(unrelated)).isCloseTo(0.5, within(0.04));
    Results results = Pipeline.run(unrelated.apply(0));
    assertThat(results.resources().log().notes())
        .anyMatch(note -> note.startsWith("900 of the 1200 frames show again"));
    for (Fold fold : results.targets().get(0).target().folds()) {
      Set<Integer> trained =
          Arrays.stream(fold.train()).mapToObj(t -> t % 300).collect(Collectors.toSet());
      assertThat(Arrays.stream(fold.tests().get(0)))
          .noneMatch(
              t -> trained.contains(t % 300) || trained.contains(Math.min(299, t % 300 + 42)));
    }
  }

  @Test
  void aClipTooShortToHoldOutIsPredictedOnlyOnRepeats() {
    DMatrixRMaj grating = replayed(30, 1, 0);
    Results results =
        Pipeline.run(
            Recordings.experiment(
                    Recordings.features(folder, grating, Recordings.driven(grating, 1, 1, 0)))
                .with("model", "ridge"));
    assertThat(results.evaluations().get(0).verdict()).isEqualTo(Verdict.REPEATS_ONLY);
    assertThat(Summary.of(results)).startsWith("Held out by trials");
  }

  @Test
  void replaysCanBeIgnoredButNotSilently() {
    DMatrixRMaj grating = replayed(30, 1, 0);
    Results results =
        Pipeline.run(
            Recordings.experiment(
                    Recordings.features(folder, grating, Recordings.driven(grating, 1, 1, 0)))
                .with("model", "ridge")
                .with("protocol.by-content", "false"));
    assertThat(results.headline().low()).isGreaterThan(0.5);
    assertThat(results.resources().log().notes())
        .anyMatch(note -> note.contains("may be too high"));
  }

  @Test
  void aFeaturesFileKnowsTheStillsThatAreShorterThanItsWindow() {
    SplittableRandom random = new SplittableRandom(0);
    int[] order =
        IntStream.range(0, 3)
            .flatMap(showing -> Arrays.stream(Rows.shuffled(Rows.all(40), random)))
            .toArray();
    DMatrixRMaj movie = Clips.held(Dense.rows(Clips.noise(40, 64, random), order), 10);
    Experiment fromMovie =
        Recordings.experiment(
            List.of(
                "--movie", Recordings.npy(folder.resolve("movie.npy"), movie.data, 1200, 8, 8),
                "--spikes", Recordings.spikes(folder, slowSpikes(0)),
                "--model", "ridge"));
    Path file = folder.resolve("dog.npy");
    FeatureExport.write(fromMovie, file, fromMovie.workspace().resources());
    List<List<Fold>> folds =
        Stream.of(fromMovie, fromMovie.with("features", file.toString()))
            .map(own -> Pipeline.plan(List.of(own), own.workspace().resources()).get(0))
            .map(plan -> plan.byTarget().get(0).get(0).target().folds())
            .toList();
    assertThat(folds.get(1)).usingRecursiveComparison().isEqualTo(folds.get(0));
    for (Fold fold : folds.get(1)) {
      assertThat(Arrays.stream(fold.train()).map(t -> order[t / 10]).toArray())
          .doesNotContain(Arrays.stream(fold.tests().get(0)).map(t -> order[t / 10]).toArray());
    }
  }

  @Test
  void imagesSavedTwiceCannotBeLearnedByHeart() {
    SplittableRandom random = new SplittableRandom(0);
    int[] order = Rows.shuffled(IntStream.range(0, 600).map(i -> i / 2).toArray(), random);
    DMatrixRMaj images = Clips.compressed(Dense.rows(Dense.gaussian(300, 64, random), order), 0.05);
    double[] classes = Arrays.stream(order).mapToDouble(image -> image % 2).toArray();
    Experiment experiment =
        Recordings.experiment(
            List.of(
                "--images",
                Recordings.npy(folder.resolve("images.npy"), images.data, 600, 8, 8),
                "--labels",
                Recordings.npy(folder.resolve("labels.npy"), classes, 600),
                "--classes",
                "0,1",
                "--extractor",
                "pixels",
                "--model",
                "bglr"));
    Results results = Pipeline.run(experiment);
    assertThat(results.evaluations().get(0).verdict()).isEqualTo(Verdict.NO_BETTER);
    assertThat(results.resources().log().notes())
        .anyMatch(note -> note.startsWith("300 of the 600 images are copies"));
    for (Fold fold : results.targets().get(0).target().folds()) {
      assertThat(Rows.pick(order, fold.train()))
          .doesNotContain(Rows.pick(order, fold.tests().get(0)));
    }
  }

  @Test
  void comparedFeaturesShareTheFoldsOfAReplayThatOnlyOneShows() {
    DMatrixRMaj clear = replayed(300, 1, 0);
    DMatrixRMaj noisy = clear.copy();
    Dense.addScaled(noisy.data, 0.6, Dense.gaussian(1200, WIDTH, new SplittableRandom(9)).data);
    Experiment first =
        Recordings.experiment(Recordings.features(folder, clear, slowSpikes(0)))
            .with("model", "ridge");
    Experiment second =
        first.with(
            "features",
            Recordings.npy(folder.resolve("noisy.npy"), noisy.data, 1200, WIDTH).toString());
    assertThat(Pipeline.run(List.of(second, first)))
        .allMatch(results -> results.crossValidation().frameSet().showings().source(307) == 7);
  }

  @Test
  void moviesOfDifferentLengthsOnTheSameSpikeTimesEachKeepTheirOwnFrames() throws IOException {
    DMatrixRMaj longer = replayed(300, 1, 0);
    String times =
        IntStream.range(0, 600)
            .filter(t -> longer.get(t, 0) > 0.5)
            .mapToObj(t -> Double.toString((t + 0.5) / 10))
            .collect(Collectors.joining("\n"));
    Experiment first =
        Recordings.experiment(Recordings.features(folder, longer, slowSpikes(0)))
            .with("spikes", Files.writeString(folder.resolve("times.txt"), times).toString())
            .with("spikes.unit", "s")
            .with("rate", "10")
            .with("model", "ridge");
    Path shorter =
        Recordings.npy(
            folder.resolve("short.npy"), Recordings.smoothNoise(600, WIDTH, 1, 7).data, 600, WIDTH);
    Experiment second = first.with("features", shorter.toString());
    List<Results> together = Pipeline.run(List.of(first, second));
    assertThat(scores(together.get(0))).hasSize(1200).isEqualTo(scores(Pipeline.run(first)));
    assertThat(scores(together.get(1))).hasSize(600).isEqualTo(scores(Pipeline.run(second)));
  }
}
