package org.retigraph.model.rate.fit;

import java.util.Arrays;
import org.retigraph.model.linalg.Dense;

/**
 * Bends a linear prediction so that it stays positive. A drive d predicts 1 + d times the cell's
 * mean rate, and becomes a factor of log2(1 + exp(gain d + bias)).
 *
 * <p>The gain and the bias are not fitted to the spikes, which would undo the shrinkage that
 * validation chose. They give the factor the same mean and the same slope on the drive as 1 + d
 * has. So a weak drive is left nearly straight, and a strong one gets a threshold.
 */
record Link(double gain, double bias) {
  private static final double LOG_2 = Math.log(2);

  /** Of the mean rate, so that no spike is ever called impossible. */
  private static final double LEAST_FACTOR = 1e-3;

  /** The softplus's slope is 1 / (2 log 2) at 0, where its value is 1. */
  private static final Link STRAIGHT = new Link(2 * LOG_2, 0);

  private static final int MOST_STEPS = 60;
  private static final double TOLERANCE = 1e-6;

  static double factor(double x) {
    return Math.max(LEAST_FACTOR, softplus(x));
  }

  /** The derivative of {@link #factor}. */
  static double slope(double x) {
    return softplus(x) > LEAST_FACTOR ? 1 / (1 + Math.exp(-x)) / LOG_2 : 0;
  }

  private static double softplus(double x) {
    return (Math.max(0, x) + Math.log1p(Math.exp(-Math.abs(x)))) / LOG_2;
  }

  double factorOf(double drive) {
    return factor(gain * drive + bias);
  }

  /**
   * Solves for the two conditions by Newton's method, halving any step that does not help.
   *
   * @param trials each drive's weight
   */
  static Link matching(double[] drives, double[] trials) {
    double total = Arrays.stream(trials).sum();
    double centre = Dense.dot(drives, trials) / total;
    double[] centred = Arrays.stream(drives).map(drive -> drive - centre).toArray();
    double[] shares = Arrays.stream(trials).map(count -> count / total).toArray();
    Link link = STRAIGHT;
    Mismatch mismatch = link.mismatch(centred, shares);
    double length = 1;
    for (int step = 0; step < MOST_STEPS && mismatch.size > TOLERANCE; step++) {
      Link tried =
          new Link(link.gain - length * mismatch.inGain, link.bias - length * mismatch.inBias);
      Mismatch left = tried.mismatch(centred, shares);
      if (left.size < mismatch.size) {
        link = tried;
        mismatch = left;
        length = 1;
      } else {
        length /= 2;
      }
    }
    return new Link(link.gain, link.bias - link.gain * centre);
  }

  /** How far the conditions are from holding, and Newton's estimate of the two errors. */
  private record Mismatch(double size, double inGain, double inBias) {}

  private Mismatch mismatch(double[] drives, double[] shares) {
    double level = 0;
    double tilt = 0;
    // The softplus's slope, times the drive to the powers 0, 1 and 2.
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    for (int i = 0; i < drives.length; i++) {
      double drive = drives[i];
      double x = gain * drive + bias;
      double excess = shares[i] * (softplus(x) - 1 - drive);
      double slope = shares[i] / (1 + Math.exp(-x)) / LOG_2;
      level += excess;
      tilt += excess * drive;
      s0 += slope;
      s1 += slope * drive;
      s2 += slope * drive * drive;
    }
    double determinant = s0 * s2 - s1 * s1;
    return new Mismatch(
        Math.hypot(level, tilt),
        (s0 * tilt - s1 * level) / determinant,
        (s2 * level - s1 * tilt) / determinant);
  }
}
