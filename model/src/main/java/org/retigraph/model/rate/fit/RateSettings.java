package org.retigraph.model.rate.fit;

import java.util.Optional;
import java.util.OptionalDouble;
import org.retigraph.model.rate.input.Past;

/**
 * The settings of {@code anchor}, {@code cnn}, {@code glm} and {@code linear}.
 *
 * @param lookback how many seconds before a frame the stimulus may still affect its rate. By
 *     default a frame needs 0.6 s behind it, and all models but {@code linear} use up to 4 s where
 *     there is as much. If it is set, every frame needs all of it.
 * @param epochs the most passes of a network over the training frames; by default it follows from
 *     their number
 * @param penalty a factor on all the penalties
 */
public record RateSettings(Optional<Double> lookback, Optional<Integer> epochs, double penalty) {
  public static final RateSettings DEFAULT =
      new RateSettings(Optional.empty(), Optional.empty(), 1);

  static final String GROUP = "rates";

  /** Where the frame rate is unknown, this gives the whole look-back on any usual display. */
  private static final double ASSUMED_HERTZ = 60;

  private static final double LEAST_SECONDS = 0.6;
  private static final double MOST_SECONDS = 4;

  /** With a look-back of so many seconds. */
  public RateSettings(double lookback, Optional<Integer> epochs, double penalty) {
    this(Optional.of(lookback), epochs, penalty);
  }

  public RateSettings {
    if (!(lookback.orElse(0.0) >= 0 && lookback.orElse(0.0) <= 60)) {
      throw new IllegalArgumentException("lookback must be from 0 to 60 seconds");
    }
    if (epochs.orElse(1) < 1 || epochs.orElse(1) > 10_000) {
      throw new IllegalArgumentException("epochs must be from 1 to 10000");
    }
    if (!(penalty >= 0 && penalty <= 1e6)) {
      throw new IllegalArgumentException("penalty must be from 0 to 1000000");
    }
  }

  Past past(OptionalDouble frameRate) {
    double hertz = frameRate.orElse(ASSUMED_HERTZ);
    return new Past(
        (int) Math.round(lookback.orElse(LEAST_SECONDS) * hertz),
        (int) Math.round(lookback.orElse(MOST_SECONDS) * hertz));
  }
}
