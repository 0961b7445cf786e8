package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.transform.Lags;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.model.transform.Units;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.SplitTarget;

/** The whole chain on a recording of two stimuli, with some counts missing. */
class SeveralStimuliTest {
  private static final int FRAMES = Recordings.FRAMES;

  @TempDir Path folder;

  /** A stimulus whose first columns drive its cells. */
  private Experiment stimulus(
      int number, int repeats, Consumer<SpikeCounts> change, String... settings)
      throws IOException {
    DMatrixRMaj features = Recordings.smoothNoise(FRAMES, 4, 2, number);
    SpikeCounts counts = Recordings.driven(features, 3, repeats, number);
    change.accept(counts);
    Experiment experiment =
        Recordings.experiment(
                Recordings.features(
                    Files.createTempDirectory(folder, "stimulus"), features, counts))
            .with("model", "ridge");
    for (String setting : settings) {
      experiment = experiment.with(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    return experiment;
  }

  private static Results run(Experiment first, Experiment second) {
    return Pipeline.run(
        first
            .with("stimuli.second.features", second.inputs().features().orElseThrow().toString())
            .with("stimuli.second.spikes", second.inputs().spikes().orElseThrow().toString()));
  }

  private static int[] scored(TargetResult target) {
    return target.best().heldOut().stream()
        .flatMapToInt(set -> Arrays.stream(set.frames()))
        .sorted()
        .toArray();
  }

  @Test
  void eachFoldHoldsOutSomeOfEachAndNoLagCrossesTheBoundary() throws IOException {
    Results results =
        run(
            stimulus(0, 1, counts -> {}, "transform=lags:3"),
            stimulus(1, 4, counts -> {}, "transform=lags:3"));
    TargetResult any = results.targets().get(0);
    assertThat(Rows.merged(scored(any), scored(results.on("second").targets().get(0))))
        .isEqualTo(IntStream.range(0, 2 * FRAMES).filter(t -> t % FRAMES >= 2).toArray());
    assertThat(any.target().folds())
        .map(fold -> fold.tests().get(0))
        .allMatch(test -> test[0] < FRAMES && test[test.length - 1] >= FRAMES);
    assertThat(any.best().verdict()).isEqualTo(Verdict.BEATS_CONTROLS);
    assertThat(any.control(TargetResult.CEILING)).isEmpty();
    assertThat(
            results
                .on("second")
                .targets()
                .get(0)
                .control(TargetResult.CEILING)
                .orElseThrow()
                .headline()
                .value())
        .isBetween(0.7, 1.0);
  }

  @Test
  void aCellsRateIsFittedAndScoredOnlyWhereItWasObserved() throws IOException {
    Consumer<SpikeCounts> loseFirstCell =
        counts ->
            Arrays.stream(counts.counts())
                .forEach(repeat -> Arrays.fill(repeat[0], SpikeCounts.MISSING));
    String[] settings = {"target=rates", "model=glm", "rates.lookback=0.05"};
    Experiment first = stimulus(0, 2, counts -> {}, settings);
    Results results = run(first, stimulus(1, 3, loseFirstCell, settings));
    Evaluation lost = results.targets().get(1).best();
    double[] counts =
        SpikeRaster.of(results.recording().spikes().get(0)).meanCounts(0, trial -> true);
    assertThat((long) lost.score().value(Measure.SPIKES))
        .isEqualTo(Math.round(2 * Arrays.stream(counts).skip(3).sum()));
    assertThat(lost.verdict()).isEqualTo(Verdict.BEATS_CONTROLS);
    assertThat(results.on("second").targets().get(1).best().verdict())
        .isEqualTo(Verdict.UNDECIDABLE);
    float[] rates = lost.fits().heldOut(0);
    assertThat(
            IntStream.range(FRAMES + 3, 2 * FRAMES)
                .mapToDouble(t -> rates[t])
                .average()
                .orElseThrow())
        .isCloseTo(Arrays.stream(counts).average().orElseThrow(), within(0.05));
  }

  @Test
  void aLoopWrapsRoundItsOwnStimulus() {
    List<Vectors> stimuli =
        List.of(Vectors.of(new float[][] {{0}, {1}}), Vectors.of(new float[][] {{10}, {11}, {12}}));
    TransformChain.Fitted lagged =
        new TransformChain(List.of(new Lags(2))).fit(stimuli, Rows.all(5), Units.ofRuns(1));
    assertThat(lagged.apply(stimuli).read(new int[] {2, 0}).data).containsExactly(10, 12, 0, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"each", "count", "top:2", "groups:2"})
  void framesInWhichACellIsMissingAreNeitherTrainedOnNorScored(String target) throws IOException {
    Consumer<SpikeCounts> loseFirstCell =
        counts ->
            Arrays.stream(counts.counts())
                .forEach(repeat -> Arrays.fill(repeat[0], 100, FRAMES, SpikeCounts.MISSING));
    String[] settings = {"target=" + target, "population.denoise=true", "population.share=1"};
    Results results =
        run(stimulus(0, 2, counts -> {}, settings), stimulus(1, 3, loseFirstCell, settings));
    for (TargetResult result : results.targets()) {
      SplitTarget split = result.target();
      for (int k = 0; k < split.folds().size(); k++) {
        Fold fold = split.folds().get(k);
        boolean usesLostCell = Arrays.binarySearch(split.responses().get(k).cells(), 0) >= 0;
        assertThat(
                Arrays.stream(Rows.merged(fold.train(), fold.tests().get(0))).max().orElseThrow()
                    < FRAMES + 100)
            .isEqualTo(usesLostCell);
      }
      assertThat(result.best().verdict()).isEqualTo(Verdict.BEATS_CONTROLS);
      assertThat(result.controls().values())
          .hasSize(3)
          .allMatch(score -> Double.isFinite(score.headline().value()));
    }
  }
}
