package org.retigraph.pipeline.analysis;

import java.util.Arrays;

/**
 * How smooth a response is on a graph of frames: the correlation between a frame's response and the
 * mean of its neighbours'. The Laplacian's quadratic form would also reward a graph whose hubs are
 * silent frames, which a correlation does not. All are NaN if nothing varies.
 *
 * @param shifted the mean of the same for responses that were moved away from their frames
 * @param highestShifted the highest of those
 */
public record Smoothness(double value, double shifted, double highestShifted) {
  /** From the values for the response itself, and then for each shift. */
  static Smoothness of(double[] byShift) {
    double[] shifted = Arrays.stream(byShift).skip(1).filter(Double::isFinite).toArray();
    return new Smoothness(
        byShift[0],
        Arrays.stream(shifted).average().orElse(Double.NaN),
        Arrays.stream(shifted).max().orElse(Double.NaN));
  }

  public boolean beatsShifts() {
    return value > highestShifted;
  }
}
