package org.retigraph.pipeline.stage.score;

/**
 * Equations 93 to 95 against all repeats. A rate whose class never occurs is NaN.
 *
 * @param missed the share of firing that was predicted as silence
 * @param falseAlarm the share of silence that was predicted as firing
 */
record ErrorRates(double accuracy, double missed, double falseAlarm) {
  /** From the total weights of firing, silence, hits and false alarms. */
  static ErrorRates of(double[] sums) {
    return new ErrorRates(
        (sums[2] + sums[1] - sums[3]) / (sums[0] + sums[1]),
        Math.max(0, 1 - sums[2] / sums[0]),
        sums[3] / sums[1]);
  }

  public double balancedAccuracy() {
    return 1 - (missed + falseAlarm) / 2;
  }
}
