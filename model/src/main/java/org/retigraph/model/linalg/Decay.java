package org.retigraph.model.linalg;

/** {@code exp(-x)} for whole arrays, in loops that Java turns into vector instructions. */
public final class Decay {
  private Decay() {}

  /**
   * Replaces each x, which must be at least 0, by {@code exp(-x)}, and returns the array. The error
   * is under 1e-12 of the result up to x = 50, and under 1e-30 beyond.
   */
  public static double[] inPlace(double[] x) {
    // Taylor's series for exp(x / 1024); then its reciprocal, squared ten times.
    for (int i = 0; i < x.length; i++) {
      double y = x[i] * (1.0 / 1024);
      x[i] =
          1
              + y
                  * (1
                      + y
                          * (1.0 / 2
                              + y
                                  * (1.0 / 6
                                      + y
                                          * (1.0 / 24
                                              + y
                                                  * (1.0 / 120
                                                      + y * (1.0 / 720 + y * (1.0 / 5040)))))));
    }
    for (int i = 0; i < x.length; i++) {
      double y = 1 / x[i];
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      x[i] = y * y;
    }
    return x;
  }
}
