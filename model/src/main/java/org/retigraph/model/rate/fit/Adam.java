package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.network.Parameter;

/**
 * Kingma and Ba's optimiser, with a running average of the weights. The average has less of the
 * steps' noise, so it is what is validated and kept. For one thread.
 */
final class Adam {
  private static final float MOMENTUM = 0.9f;
  private static final float MEMORY = 0.995f;

  /** Keeps the moments of an idle weight from becoming subnormal, where arithmetic is slow. */
  private static final float TINY = 1e-12f;

  /** The average spans about this share of the steps so far. */
  private static final double SPAN = 0.1;

  private final List<Rule> rules;

  /** The rows of all parameters, one after another. */
  private final float[][] values;

  private final float[][] gradients;
  private final float[][] stepSizes;
  private final float[][] means;
  private final float[][] squares;
  private final float[][] averages;
  private int steps;

  Adam(List<Rule> rules) {
    this.rules = rules;
    values = rows(rule -> rule.parameter().values());
    gradients = rows(rule -> rule.parameter().gradient());
    stepSizes =
        rows(
            rule -> {
              float[][] sizes = copy(rule.scales());
              Arrays.stream(sizes).forEach(row -> FloatLoops.scale(row, (float) rule.step()));
              return sizes;
            });
    means = Parameter.zerosLike(values);
    squares = Parameter.zerosLike(values);
    averages = copy(values);
  }

  private float[][] rows(Function<Rule, float[][]> of) {
    return rules.stream().map(of).flatMap(Arrays::stream).toArray(float[][]::new);
  }

  /**
   * Takes a step along the gradients, and clears them.
   *
   * @param pace a factor on every rule's step
   * @param penaltyShare the share of the penalties that falls to this batch
   */
  void step(double pace, double penaltyShare) {
    for (Rule rule : rules) {
      rule.penalty().addGradient(rule.parameter(), (float) penaltyShare);
    }
    steps++;
    float corrected =
        (float) (pace * Math.sqrt(1 - Math.pow(MEMORY, steps)) / (1 - Math.pow(MOMENTUM, steps)));
    float fresh = (float) (1 / (1 + SPAN * steps));
    for (int row = 0; row < values.length; row++) {
      track(means[row], squares[row], gradients[row]);
      move(values[row], means[row], squares[row], stepSizes[row], corrected);
      approach(averages[row], values[row], fresh);
      Arrays.fill(gradients[row], 0);
    }
  }

  private static void track(float[] mean, float[] square, float[] gradient) {
    for (int i = 0; i < mean.length; i++) {
      mean[i] = MOMENTUM * mean[i] + ((1 - MOMENTUM) * gradient[i] + TINY * TINY);
    }
    for (int i = 0; i < mean.length; i++) {
      square[i] = MEMORY * square[i] + ((1 - MEMORY) * gradient[i] * gradient[i] + TINY);
    }
  }

  private static void move(float[] value, float[] mean, float[] square, float[] size, float pace) {
    for (int i = 0; i < value.length; i++) {
      value[i] -= pace * size[i] * mean[i] / (float) Math.sqrt(square[i]);
    }
  }

  private static void approach(float[] average, float[] value, float share) {
    for (int i = 0; i < value.length; i++) {
      average[i] += share * (value[i] - average[i]);
    }
  }

  /** A copy of the weights as they are. */
  float[][] weights() {
    return copy(values);
  }

  /** A copy of the weights' running average. */
  float[][] average() {
    return copy(averages);
  }

  /** Gives the parameters the values from {@link #weights} or {@link #average}. */
  void load(float[][] weights) {
    for (int row = 0; row < values.length; row++) {
      System.arraycopy(weights[row], 0, values[row], 0, values[row].length);
    }
  }

  private static float[][] copy(float[][] rows) {
    return Arrays.stream(rows).map(float[]::clone).toArray(float[][]::new);
  }
}
