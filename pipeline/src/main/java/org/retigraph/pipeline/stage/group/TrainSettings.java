package org.retigraph.pipeline.stage.group;

/**
 * For {@code --target spike-trains}.
 *
 * @param bin the width of a bin in milliseconds. Each frame is cut into the equal bins that come
 *     nearest to it.
 */
public record TrainSettings(double bin) {
  public static final TrainSettings DEFAULT = new TrainSettings(2);

  public TrainSettings {
    if (!(bin >= 0.25 && bin <= 1000)) {
      throw new IllegalArgumentException("bin is in milliseconds, and must be from 0.25 to 1000");
    }
  }
}
