package org.retigraph.model.trains;

/** The functions of time through which past spikes are seen, tabulated for one length of bin. */
final class Basis {
  /** Exponentials, whose time constants are evenly spaced in their logarithm. */
  static final int TRACES = 7;

  /** A neighbour is seen through the fastest of them, up to about 30 ms. */
  static final int COUPLED = 4;

  /**
   * In bins since the last spike, the peaks of triangles that shape the recovery from it, as in
   * Berry and Meister (1998). The last only ends the one before it.
   */
  private static final int[] KNOTS = {1, 2, 3, 4, 6, 9, 14, 22};

  static final int RECOVERY = KNOTS.length - 1;

  private static final double FASTEST_BINS = 0.9;
  private static final double SLOWEST_MILLISECONDS = 400;

  /** Where bins are whole frames, the slowest must still differ from the fastest. */
  private static final double SLOWEST_BINS = 12;

  /** The longest step, in bins, whose decay is tabulated. */
  static final int LONGEST_STEP = 255;

  final int perFrame;

  /** By bins that have passed and then by trace, the share that is left. */
  final float[][] decay = new float[LONGEST_STEP + 1][TRACES];

  /** By trace, what is left of it after a frame, and what one spike spread over a frame adds. */
  final float[] frameDecay = new float[TRACES];

  final float[] frameGain = new float[TRACES];

  /** The same up to the frame's middle bin. */
  final float[] middleDecay = new float[TRACES];

  final float[] middleGain = new float[TRACES];

  /** By bins since the last spike and then by triangle. The last row serves all later bins. */
  final float[][] recovery = new float[KNOTS[RECOVERY] + 1][RECOVERY];

  Basis(Bins bins) {
    perFrame = bins.perFrame();
    double slowest = Math.max(SLOWEST_BINS, SLOWEST_MILLISECONDS / bins.milliseconds());
    for (int k = 0; k < TRACES; k++) {
      double left =
          Math.exp(-1 / (FASTEST_BINS * Math.pow(slowest / FASTEST_BINS, k / (TRACES - 1.0))));
      for (int step = 0; step <= LONGEST_STEP; step++) {
        decay[step][k] = flushed(Math.pow(left, step));
      }
      frameDecay[k] = flushed(Math.pow(left, perFrame));
      frameGain[k] = (float) ((1 - frameDecay[k]) / (1 - left) / perFrame);
      middleDecay[k] = flushed(Math.pow(left, middle()));
      middleGain[k] = (float) ((1 - middleDecay[k]) / (1 - left) / perFrame);
    }
    for (int k = 0; k < RECOVERY; k++) {
      for (int since = KNOTS[k]; since < KNOTS[k + 1]; since++) {
        float share = (float) (since - KNOTS[k]) / (KNOTS[k + 1] - KNOTS[k]);
        recovery[since][k] = 1 - share;
        if (k + 1 < RECOVERY) {
          recovery[since][k + 1] = share;
        }
      }
    }
  }

  /** The bin of a frame at which its rate is taken to hold exactly. */
  int middle() {
    return perFrame / 2;
  }

  /** Arithmetic on the tiniest numbers is slow. */
  private static float flushed(double value) {
    return value < 1e-12 ? 0 : (float) value;
  }
}
