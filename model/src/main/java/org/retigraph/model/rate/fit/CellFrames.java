package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.TrainingFrames;

/**
 * The training frames on which one cell's own filters are fitted: all in which it fired, and a
 * weighted sample of the silent ones, which tell far less. Arrays are by index among them.
 *
 * @param positions in the sequence, ascending
 * @param trials each frame's own, divided by its chance of being drawn
 */
record CellFrames(int[] positions, float[] counts, float[] trials) {
  /** Silent frames for each frame with spikes, and in all at least. */
  private static final int SILENT_PER_FIRING = 3;

  private static final int FEWEST_SILENT = 2048;

  /** Of more frames than this, a share is left out whether they have spikes or not. */
  private static final double MOST = 40_000;

  /** Consecutive frames whose noise is summed, since bursts make neighbours go together. */
  private static final int STRETCH = 128;

  /**
   * Draws silent frames the more often, the more spikes were expected in them.
   *
   * @param rates a model's, by position in the sequence
   */
  static CellFrames of(TrainingFrames frames, int cell, float[] rates, SplittableRandom random) {
    float[] counts = frames.responses().counts()[cell];
    float[] trials = frames.responses().trials()[cell];
    int firing = 0;
    int silent = 0;
    double expected = Double.MIN_NORMAL;
    for (int at : frames.positions()) {
      if (counts[at] > 0) {
        firing++;
      } else if (trials[at] > 0) {
        silent++;
        expected += rates[at];
      }
    }
    double wanted = Math.max(FEWEST_SILENT, SILENT_PER_FIRING * firing);
    double kept = MOST / (firing + Math.min(silent, wanted));
    int[] drawn = new int[firing + silent];
    float[] fired = new float[drawn.length];
    float[] weights = new float[drawn.length];
    int size = 0;
    for (int at : frames.positions()) {
      double chance =
          counts[at] > 0 || wanted >= silent
              ? 1
              : Math.min(1, wanted * (0.5 / silent + 0.5 * rates[at] / expected));
      if (trials[at] > 0 && random.nextDouble() < chance * Math.min(1, kept)) {
        drawn[size] = at;
        fired[size] = counts[at];
        weights[size++] = (float) (trials[at] / chance);
      }
    }
    return new CellFrames(
        Arrays.copyOf(drawn, size), Arrays.copyOf(fired, size), Arrays.copyOf(weights, size));
  }

  int size() {
    return positions.length;
  }

  /** The values of a series of the whole sequence in these frames. */
  float[] pick(float[] series) {
    return pick(series, positions);
  }

  static float[] pick(float[] series, int[] positions) {
    float[] values = new float[positions.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = series[positions[i]];
    }
    return values;
  }

  /** The spikes that some rates expect, scaled to those that there are. */
  float[] expected(float[] rates) {
    float[] expected = product(rates, trials);
    FloatLoops.scale(
        expected, FloatLoops.sum(counts) / Math.max(Float.MIN_NORMAL, FloatLoops.sum(expected)));
    return expected;
  }

  /** The spikes that a constant rate expects. */
  float[] expectedByMean() {
    float[] ones = new float[size()];
    Arrays.fill(ones, 1);
    return expected(ones);
  }

  /** The counts less what was expected. */
  float[] residuals(float[] expected) {
    float[] residuals = counts.clone();
    FloatLoops.addScaled(residuals, -1, expected);
    return residuals;
  }

  /** A new array. */
  static float[] product(float[] a, float[] b) {
    float[] product = a.clone();
    FloatLoops.multiply(product, b);
    return product;
  }

  /** A sum over the frames, and its standard error. */
  record Sum(double value, double error) {
    double score() {
      return error > 0 ? value / error : 0;
    }
  }

  /**
   * The sum of residual times feature. Its variance is that from the scatter between stretches of
   * frames, or {@code least} if that is more.
   */
  static Sum sum(float[] residuals, float[] feature, double least) {
    double total = 0;
    double squares = 0;
    int stretches = 0;
    for (int first = 0; first < residuals.length; first += STRETCH) {
      double own =
          FloatLoops.dot(residuals, feature, first, Math.min(residuals.length, first + STRETCH));
      total += own;
      squares += own * own;
      stretches++;
    }
    return new Sum(total, Math.sqrt(Math.max(least, squares - total * total / stretches)));
  }
}
