package org.retigraph.model.baseline.xgboost;

import java.util.Optional;

/**
 * The settings of {@code xgboost}.
 *
 * @param depth the depth of each tree; by default it is tuned
 * @param rounds the number of trees; by default it is tuned
 * @param learningRate the fraction of each tree's fit that is kept
 */
public record XgboostSettings(
    Optional<Integer> depth, Optional<Integer> rounds, double learningRate) {
  public static final XgboostSettings DEFAULT =
      new XgboostSettings(Optional.empty(), Optional.empty(), 0.1);

  public XgboostSettings {
    if (depth.orElse(1) < 1 || depth.orElse(1) > 20 || rounds.orElse(1) < 1) {
      throw new IllegalArgumentException("depth must be from 1 to 20, and rounds at least 1");
    }
    if (!(learningRate >= 1e-6 && learningRate <= 1)) {
      throw new IllegalArgumentException("learning-rate must be from 0.000001 to 1");
    }
  }
}
