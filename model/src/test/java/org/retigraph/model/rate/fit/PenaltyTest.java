package org.retigraph.model.rate.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.retigraph.model.rate.network.Parameter;

class PenaltyTest {
  private final Parameter weights = new Parameter("w", new float[][] {{1, -2}, {0.5f, 3}});

  private void assertGradientOf(Penalty penalty, ToDoubleFunction<float[][]> cost) {
    penalty.addGradient(weights, 0.25f);
    for (int i = 0; i < 4; i++) {
      float[] row = weights.values()[i / 2];
      row[i % 2] += 1f / 128;
      double above = cost.applyAsDouble(weights.values());
      row[i % 2] -= 2f / 128;
      double below = cost.applyAsDouble(weights.values());
      row[i % 2] += 1f / 128;
      assertThat((double) weights.gradient()[i / 2][i % 2])
          .isCloseTo(0.25 * (above - below) * 64, within(1e-3));
    }
  }

  private static double squares(double a, double b, double c, double d) {
    return a * a + b * b + c * c + d * d;
  }

  @Test
  void ridge() {
    assertGradientOf(Penalty.ridge(3), w -> 3 * squares(w[0][0], w[0][1], w[1][0], w[1][1]));
  }

  @Test
  void ridgeUnderAnEnvelope() {
    assertGradientOf(
        Penalty.ridge(3, new float[][] {{1, 0.5f}, {2, 1}}),
        w -> 3 * squares(w[0][0], w[0][1] * 2, w[1][0] / 2, w[1][1]));
  }

  @Test
  void ridgeTowardsTheStart() {
    Penalty penalty = Penalty.towardsPresent(weights, 3);
    weights.values()[0][1] = 4;
    assertGradientOf(
        penalty, w -> 3 * squares(w[0][0] - 1, w[0][1] + 2, w[1][0] - 0.5, w[1][1] - 3));
  }

  @Test
  void groupLasso() {
    assertGradientOf(
        Penalty.groupLasso(3),
        w -> 3 * (Math.hypot(w[0][0], w[1][0]) + Math.hypot(w[0][1], w[1][1])));
  }

  @Test
  void adamFindsTheLeastOfALossAndItsPenalty() {
    Adam adam = new Adam(List.of(Rule.of(weights, 0.05, Penalty.ridge(1))));
    for (int step = 0; step < 1000; step++) {
      for (float[] row : weights.gradient()) {
        row[0] -= 4;
      }
      adam.step(1 - step / 1000.0, 1);
    }
    for (float[] row : adam.average()) {
      assertThat(row).containsExactly(new float[] {2, 0}, within(0.01f));
    }
  }
}
