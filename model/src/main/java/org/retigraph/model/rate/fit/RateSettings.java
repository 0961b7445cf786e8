package org.retigraph.model.rate.fit;

import java.util.Optional;

/**
 * The settings of {@code anchor}, {@code cnn} and {@code glm}.
 *
 * @param lookback in seconds: how long before a frame the stimulus may still affect its rate
 * @param epochs the most passes over the training frames; if empty, it follows from their number
 * @param penalty a factor on all the penalties
 */
public record RateSettings(double lookback, Optional<Integer> epochs, double penalty) {
  public static final RateSettings DEFAULT = new RateSettings(0.6, Optional.empty(), 1);

  public RateSettings {
    if (!(lookback >= 0 && lookback <= 60)) {
      throw new IllegalArgumentException("lookback must be from 0 to 60 seconds");
    }
    if (epochs.orElse(1) < 1 || epochs.orElse(1) > 10_000) {
      throw new IllegalArgumentException("epochs must be from 1 to 10000");
    }
    if (!(penalty >= 0 && penalty <= 1e6)) {
      throw new IllegalArgumentException("penalty must be from 0 to 1000000");
    }
  }
}
