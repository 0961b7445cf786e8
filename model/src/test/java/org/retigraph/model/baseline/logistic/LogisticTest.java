package org.retigraph.model.baseline.logistic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.baseline.linear.LinearContract;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Moments;
import org.retigraph.model.linalg.Dense;

class LogisticTest extends LinearContract {
  @Override
  protected TrainerProvider<PenaltySettings> provider() {
    return new Logistic.Provider();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.2})
  void theExactObjectiveIsFlatAtItsSolution(double softness) {
    double[] shares = TRAINING.labels().shares();
    Arrays.setAll(shares, i -> Math.abs(shares[i] - softness * (i % 3) / 2));
    Examples examples = Examples.of(TRAINING.nodes(), new Labels(shares));
    ClassWeights weights = examples.weights();
    double[] scores = fit(examples).score(examples.nodes());
    IntToDoubleFunction slope =
        i -> (weights.total(i) * (scores[i] + 1) / 2 - weights.firing()[i]) / scores.length;
    double[] gradient = weightedSum(examples, slope);
    Dense.addScaled(
        gradient, PENALTY * Moments.of(examples.vectors()).totalVariance(), filterOf(examples));
    assertThat(gradient).containsExactly(new double[4], within(2e-3));
    assertThat(IntStream.range(0, scores.length).mapToDouble(slope).sum())
        .isCloseTo(0, within(2e-3));
  }
}
