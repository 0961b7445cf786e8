package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * An even or odd filter of 13 taps, applied to many lines at once. Java 17 turns a loop into vector
 * instructions only if it is short and reads separate arrays at one index. The loops here are at
 * that limit: one more array makes them seven times slower.
 */
final class Taps {
  static final int REACH = 6;
  static final int LENGTH = 2 * REACH + 1;

  /**
   * Every filter has a tap of 0.1 or more, beside which one this small is lost in single precision.
   */
  private static final double NEGLIGIBLE = 1e-8;

  /** The taps at 0 to 6. */
  private final float[] half = new float[REACH + 1];

  private final boolean odd;
  private final int reach;

  private Taps(IntToDoubleFunction tap, boolean odd) {
    this.odd = odd;
    reach =
        IntStream.rangeClosed(0, REACH)
            .filter(k -> Math.abs(tap.applyAsDouble(k)) >= NEGLIGIBLE)
            .max()
            .orElseThrow();
    for (int k = 0; k <= reach; k++) {
      half[k] = (float) tap.applyAsDouble(k);
    }
  }

  /** The farthest tap that is not zero. */
  int reach() {
    return reach;
  }

  /** The derivative of exp(-u^2) of an order from 0 to 3, sampled at u = k / 2. */
  static Taps derivative(int order) {
    return derivative(order, 0.5, REACH);
  }

  /** The same, sampled at u = k * spacing and cut off beyond {@code reach} taps. */
  static Taps derivative(int order, double spacing, int reach) {
    return new Taps(
        k -> k > reach ? 0 : hermite(order, k * spacing) * Math.exp(-(k * spacing) * (k * spacing)),
        order % 2 == 1);
  }

  private static double hermite(int order, double u) {
    return switch (order) {
      case 0 -> 1;
      case 1 -> -2 * u;
      case 2 -> 4 * u * u - 2;
      default -> 12 * u - 8 * u * u * u;
    };
  }

  /** A blur whose taps sum to 1; {@code sigma} is in samples. */
  static Taps gaussian(double sigma) {
    IntToDoubleFunction bell = k -> Math.exp(-k * k / (2 * sigma * sigma));
    double total = IntStream.rangeClosed(-REACH, REACH).mapToDouble(bell).sum();
    return new Taps(k -> bell.applyAsDouble(k) / total, false);
  }

  /** Convolves: {@code lines[6 + k]} holds the samples k places after those of the result. */
  void apply(float[][] lines, float[] result) {
    if (odd) {
      Arrays.fill(result, 0);
    } else {
      scale(lines[REACH], half[0], result);
    }
    addPairs(lines, 1, result);
    if (reach == 4 && !odd) {
      addPair(lines[REACH - 4], lines[REACH + 4], half[4], result);
    } else if (reach >= 4) {
      addPairs(lines, 4, result);
    }
  }

  private static void addPair(float[] a, float[] b, float weight, float[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] += weight * (a[i] + b[i]);
    }
  }

  private static void scale(float[] line, float weight, float[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = weight * line[i];
    }
  }

  /** Adds the terms of the taps at k, k + 1 and k + 2, on both sides. */
  private void addPairs(float[][] lines, int k, float[] result) {
    float[] a = lines[REACH - k];
    float[] b = lines[REACH + k];
    float[] c = lines[REACH - k - 1];
    float[] d = lines[REACH + k + 1];
    float[] e = lines[REACH - k - 2];
    float[] f = lines[REACH + k + 2];
    float u = half[k];
    float v = half[k + 1];
    float w = half[k + 2];
    if (odd) {
      for (int i = 0; i < result.length; i++) {
        result[i] += u * (a[i] - b[i]) + (v * (c[i] - d[i]) + w * (e[i] - f[i]));
      }
    } else {
      for (int i = 0; i < result.length; i++) {
        result[i] += u * (a[i] + b[i]) + (v * (c[i] + d[i]) + w * (e[i] + f[i]));
      }
    }
  }
}
