package org.retigraph.pipeline.stage.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.split.Fold;

/** What a job promises, for each kind of model and each kind of response that it predicts. */
class ModelChainContractTest {
  private static final int CELLS = 3;

  @TempDir Path folder;

  private final DMatrixRMaj features = Recordings.smoothNoise(Recordings.FRAMES, 6, 2, 0);

  static Stream<Arguments> kinds() {
    return Stream.of(
        Arguments.of("cells:1", "ridge"),
        Arguments.of("count", "ridge"),
        Arguments.of("cells:1", "linear"),
        Arguments.of("count", "linear"),
        Arguments.of("rates", "linear"),
        Arguments.of("rates:2", "linear"),
        Arguments.of("spike-trains", "linear"),
        Arguments.of("spike-trains:2", "linear"));
  }

  private Combination combination(String target, String model) {
    Experiment experiment =
        Recordings.experiment(
                Recordings.features(folder, features, Recordings.driven(features, CELLS, 2, 1)))
            .with("target", target)
            .with("model", model)
            .with("rate", "10");
    return Pipeline.plan(List.of(experiment), resources(Cache.NONE))
        .get(0)
        .byTarget()
        .get(0)
        .get(0);
  }

  private static Resources resources(Cache cache) {
    return Workspace.standard().withCache(cache).resources();
  }

  private static FoldResult fit(Job job, Resources resources) {
    return job.fit(new SharedWork(), share -> {}, resources);
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void everyOutputOfTheTargetIsPredictedInEveryHeldOutFrame(String target, String model) {
    Combination combination = combination(target, model);
    FitQueue queue = new FitQueue(resources(Cache.NONE));
    queue.add(combination);
    queue.run();

    Predictions predictions = queue.fits(combination).folds().get(1).predictions();

    Response response = combination.target().whole();
    int[] frames = combination.target().folds().get(1).tests().get(0);
    for (int output : Rows.all(response.outputs())) {
      double[] recorded =
          Arrays.stream(frames).mapToDouble(response.output(output)::value).toArray();
      assertThat(predictions.of(0, output)).hasSameSizeAs(frames);
      assertThat(Dense.correlation(predictions.of(0, output), recorded)).isGreaterThan(0.3);
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void theCacheGivesBackTheSamePredictions(String target, String model) {
    Job job = combination(target, model).jobs().get(0);
    Cache cache = Cache.in(folder.resolve("cache"));
    FoldResult first = fit(job, resources(cache));
    Resources again = resources(cache);

    FoldResult second = fit(job, again);

    assertThat(cache.holds(job.key())).isTrue();
    assertThat(again.log().notes()).anyMatch(note -> note.contains("fits, 1"));
    int last = job.response().outputs() - 1;
    assertThat(second.predictions().of(0, last))
        .isEqualTo(first.predictions().of(0, last))
        .isEqualTo(fit(job, resources(Cache.NONE)).predictions().of(0, last));
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void theModelOfAllFramesIsKeptAndPredictsAsItDidWhenItWasTrained(String target, String model) {
    Combination combination = combination(target, model);
    Job job = combination.finalJob();
    int[] frames = job.fold().train();

    FitQueue queue = new FitQueue(resources(Cache.NONE));
    queue.addFinal(combination);
    queue.add(combination);
    queue.run();

    Predictor kept = queue.finalFit(combination).predictor();

    Predictor trained =
        job.chain()
            .trainingSet(job)
            .train(new SharedWork(), share -> {}, resources(Cache.NONE))
            .predictor();
    assertThat(kept.predict(job.data(), frames).apply(0))
        .isEqualTo(trained.predict(job.data(), frames).apply(0));
  }

  @Test
  void aCachedModelPredictsOtherFramesWithoutBeingTrainedAgain() {
    Job job = combination("rates", "linear").jobs().get(0);
    Cache cache = Cache.in(folder.resolve("cache"));
    FoldResult whole = fit(job, resources(cache));
    Fold shorter = Fold.of(job.fold().train(), Arrays.copyOf(job.fold().tests().get(0), 20));
    Job other =
        new Job(
            job.features(),
            job.chain(),
            job.crossValidation(),
            job.response(),
            job.scored(),
            0,
            shorter);
    Resources again = resources(cache);

    FoldResult part = other.fit(new SharedWork(), share -> fail("it was trained again"), again);

    assertThat(again.log().notes()).singleElement().asString().contains("models, 1");
    assertThat(part.predictions().of(0, 1))
        .containsExactly(Arrays.copyOf(whole.predictions().of(0, 1), 20), within(1e-6));
  }

  @Test
  void aModelOfOneLabelIsNotKeptUnlessItIsToBeSaved() {
    Combination combination = combination("any", "ridge");

    assertThat(Stream.of(combination.jobs().get(0), combination.finalJob()))
        .allSatisfy(job -> assertThat(fit(job, resources(Cache.NONE)).states()).isEmpty());
  }
}
