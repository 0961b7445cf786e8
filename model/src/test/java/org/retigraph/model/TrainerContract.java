package org.retigraph.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;

/** What every model promises. */
public abstract class TrainerContract<S extends Record> {
  private static final int WIDTH = 5;

  protected abstract TrainerProvider<S> provider();

  protected GraphSettings graph() {
    return GraphSettings.DEFAULT;
  }

  private Trainer trainer() {
    return provider().create(provider().defaults(), graph());
  }

  private Model train(Examples examples) {
    return Tuning.train(trainer(), examples, Splitter.stratified(0), 7).fit().model();
  }

  private static Examples examples(int count, long seed) {
    return TestExamples.threshold(count, WIDTH, 0, seed);
  }

  private static void assertBounded(double[] scores) {
    assertThat(Arrays.stream(scores).boxed())
        .isNotEmpty()
        .allMatch(score -> score >= -1 && score <= 1);
  }

  @Test
  void isFoundAsAService() {
    assertThat(ServiceLoader.load(TrainerProvider.class).stream().map(p -> p.get().name()))
        .containsOnlyOnce(provider().name());
  }

  @Test
  void learnsARareTargetAndCutsAtTheBalancedThreshold() {
    Examples test = TestExamples.threshold(1500, WIDTH, 1.1, 2);
    double[] scores = train(TestExamples.threshold(300, WIDTH, 1.1, 1)).score(test.nodes());
    assertBounded(scores);
    assertThat(TestExamples.balancedAccuracy(scores, test)).isGreaterThan(0.8);
  }

  @Test
  void learnsFromSharesOfRepeatsThatNeverReachAHalf() {
    Examples hard = examples(150, 1);
    Labels shares =
        new Labels(Arrays.stream(hard.labels().shares()).map(p -> 0.002 + 0.1 * p).toArray());
    Examples test = examples(300, 2);
    assertThat(
            TestExamples.balancedAccuracy(
                train(Examples.of(hard.nodes(), shares)).score(test.nodes()), test))
        .isGreaterThan(0.8);
  }

  @Test
  void isRepeatableLeavesItsInputAloneAndSurvivesSaving() {
    DMatrixRMaj features = examples(60, 1).vectors().toMatrix();
    Examples examples = TestExamples.withFeatures(examples(60, 1), features);
    Nodes test = examples(25, 2).nodes();
    Model model = train(examples);
    assertThat(train(examples).score(test)).isEqualTo(model.score(test));
    assertThat(Tuning.restore(trainer(), model.state()).score(test)).isEqualTo(model.score(test));
    assertThat(features.data).isEqualTo(examples(60, 1).vectors().toMatrix().data);
  }

  @Test
  void anInnerFoldScoresAsItsOwnExamplesAloneWould() {
    Examples examples = examples(60, 1);
    Nodes test = examples(25, 2).nodes();
    int[] train = Rows.thinned(Rows.all(60), 45);
    Trainer trainer = trainer().suitedTo(examples);
    try (Trainer.Fits shared = trainer.inFolds(examples, List.of(train), 7).apply(0);
        Trainer.Fits alone = trainer.start(examples.select(train), Trainer.Effort.ROUGH, 7)) {
      IntFunction<Trainer.Scored> scoring = shared.scoring(test);
      for (int candidate = 0; candidate < Math.min(4, trainer.candidates().size()); candidate++) {
        assertThat(scoring.apply(candidate).scores())
            .containsExactly(alone.fit(candidate).model().score(test), within(1e-9));
      }
    }
  }

  @Test
  void constantCopiedAndFrozenFeaturesGiveFiniteScores() {
    Examples examples = examples(40, 3);
    DMatrixRMaj features = examples.vectors().toMatrix();
    for (int i = 0; i < features.numRows; i++) {
      features.set(i, 0, 3.3);
      features.set(i, 2, features.get(i, 1));
    }
    assertBounded(train(TestExamples.withFeatures(examples, features)).score(examples.nodes()));
    assertBounded(
        train(TestExamples.withFeatures(examples, new DMatrixRMaj(40, WIDTH)))
            .score(examples.nodes()));
  }

  @Test
  void copesWithMoreFeaturesThanExamplesAndWithAnOutlier() {
    Model model = train(TestExamples.threshold(14, 30, 0, 4));
    DMatrixRMaj far = Dense.gaussian(6, 30, new SplittableRandom(0));
    far.set(2, 1, 1e9);
    assertBounded(model.score(Nodes.of(Vectors.of(far))));
  }

  @Test
  void refusesOneClassTheWrongWidthAndAForeignState() {
    Examples examples = examples(30, 5);
    assertThatThrownBy(() -> train(Examples.of(examples.nodes(), new Labels(new double[30]))))
        .isInstanceOf(DataException.class);
    Model model = train(examples);
    assertThatThrownBy(() -> model.score(TestExamples.threshold(3, 4, 0, 0).nodes()))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("4 features", "5");
    assertThatThrownBy(() -> trainer().restore(State.EMPTY)).isInstanceOf(DataException.class);
  }
}
