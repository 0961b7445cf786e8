package org.retigraph.model.baseline.mlp;

import java.util.Optional;

/**
 * The settings of {@code mlp}.
 *
 * @param hidden the number of hidden units
 * @param decay the loss gains this times half the sum of squared weights; by default it is tuned
 * @param steps the number of Adam's steps; by default it is tuned
 */
public record MlpSettings(int hidden, Optional<Double> decay, Optional<Integer> steps) {
  public static final MlpSettings DEFAULT = new MlpSettings(64, Optional.empty(), Optional.empty());

  public MlpSettings {
    if (hidden < 1 || hidden > 4096 || steps.orElse(1) < 1) {
      throw new IllegalArgumentException("hidden must be from 1 to 4096, and steps at least 1");
    }
    if (!decay.stream().allMatch(value -> value >= 0 && value <= 1000)) {
      throw new IllegalArgumentException("decay must be from 0 to 1000");
    }
  }
}
