package org.retigraph.model.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.retigraph.model.Model;
import org.retigraph.model.TestExamples;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerContract;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;

/** What every baseline promises beyond the contract of all models. */
public abstract class BaselineContract<S extends Record> extends TrainerContract<S> {
  protected static final Examples TRAINING = TestExamples.threshold(120, 4, 0.5, 11);
  protected static final Nodes QUERIES = TestExamples.threshold(40, 4, 0.5, 12).nodes();

  /** Settings that leave one candidate. */
  protected abstract S fixed();

  protected Trainer trainerWith(S settings) {
    return provider().create(settings, graph());
  }

  protected Model fit(Examples examples) {
    return Tuning.train(trainerWith(fixed()), examples, Splitter.stratified(0), 3).fit().model();
  }

  private static Examples inOtherUnits(Examples examples) {
    return TestExamples.withFeatures(
        examples, Dense.scaleRows(examples.vectors().toMatrix(), row -> 1024));
  }

  @Test
  void doesNotDependOnTheUnit() {
    assertThat(fit(inOtherUnits(TRAINING)).score(inOtherUnits(TRAINING).nodes()))
        .containsExactly(fit(TRAINING).score(TRAINING.nodes()), within(1e-6));
  }

  @Test
  void givesTheSameScoresWhenThreadsTrainAtOnce() {
    double[] alone = fit(TRAINING).score(QUERIES);
    Stream.generate(
            () ->
                CompletableFuture.supplyAsync(
                    () -> fit(TRAINING).score(QUERIES), task -> new Thread(task).start()))
        .limit(4)
        .toList()
        .forEach(scores -> assertThat(scores.join()).isEqualTo(alone));
  }

  @Test
  void sharingWorkBetweenCandidatesLeavesTheirScoresAlone() {
    Trainer trainer = trainerWith(provider().defaults());
    int wanted = trainer.candidates().size() / 2 + 1;
    try (Trainer.Fits shared = trainer.start(TRAINING, Trainer.Effort.ROUGH, 1);
        Trainer.Fits direct = trainer.start(TRAINING, Trainer.Effort.FULL, 1)) {
      IntStream.range(0, wanted).forEach(candidate -> shared.fit(candidate).model().score(QUERIES));
      assertThat(shared.fit(wanted).model().score(QUERIES))
          .containsExactly(direct.fit(wanted).model().score(QUERIES), within(0.02));
    }
  }

  @Test
  void withoutBalanceScoresEstimateTheShareOfRepeats() {
    Nodes nodes = TestExamples.threshold(1500, 2, 0, 1).nodes();
    DMatrixRMaj features = nodes.vectors().toMatrix();
    double[] shares = new double[nodes.count()];
    Arrays.setAll(shares, i -> 0.3 + 0.2 * Math.tanh(0.5 * features.get(i, 1)));
    double[] scores =
        fit(new Examples(nodes, new Labels(shares), false, Optional.empty())).score(nodes);
    assertThat(
            IntStream.range(0, shares.length)
                .mapToDouble(i -> Math.abs((scores[i] + 1) / 2 - shares[i]))
                .average()
                .orElseThrow())
        .isLessThan(0.015);
  }

  @Test
  void aDamagedArrayIsRefusedOrStillGivesScores() {
    State state = fit(TRAINING).state();
    Trainer trainer = trainerWith(fixed());
    for (String name : state.matrices().keySet()) {
      DMatrixRMaj whole = state.matrix(name);
      assertThatThrownBy(() -> trainer.restore(state.with(name, filled(whole, Double.NaN))))
          .isInstanceOf(DataException.class);
      for (DMatrixRMaj damaged :
          List.of(
              filled(whole, 0),
              filled(whole, -3),
              filled(whole, 1e6),
              new DMatrixRMaj(1, 0),
              new DMatrixRMaj(3, 7))) {
        try {
          assertThat(
                  Arrays.stream(trainer.restore(state.with(name, damaged)).score(QUERIES)).boxed())
              .allMatch(score -> Math.abs(score) <= 1);
        } catch (DataException refused) {
          assertThat(refused.getMessage()).isNotBlank();
        }
      }
    }
  }

  private static DMatrixRMaj filled(DMatrixRMaj shape, double value) {
    DMatrixRMaj matrix = shape.createLike();
    matrix.fill(value);
    return matrix;
  }
}
