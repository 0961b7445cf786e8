package org.retigraph.model.rate.fit;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The settings of {@code anchor}, {@code cnn}, {@code glm} and {@code linear}.
 *
 * @param lookback in seconds: how long before a frame the stimulus may still affect its rate
 * @param epochs the most passes of a network over the training frames; if empty, it follows from
 *     their number
 * @param penalty a factor on all the penalties
 */
public record RateSettings(double lookback, Optional<Integer> epochs, double penalty) {
  public static final RateSettings DEFAULT = new RateSettings(0.6, Optional.empty(), 1);

  static final String GROUP = "rates";

  /** Where the frame rate is unknown, this gives the whole look-back on any usual display. */
  private static final double ASSUMED_HERTZ = 60;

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

  int lookbackFrames(OptionalDouble frameRate) {
    return (int) Math.round(lookback * frameRate.orElse(ASSUMED_HERTZ));
  }
}
