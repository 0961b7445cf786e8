package org.retigraph.extractors.soenet;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * An even or odd filter of 13 taps, applied to many lines at once. Each loop reads separate arrays
 * at one index and is short, or Java 17 would not turn it into vector instructions.
 */
final class Taps {
  static final int REACH = 6;
  static final int LENGTH = 2 * REACH + 1;

  /** The taps at 0 to 6. */
  private final float[] half = new float[REACH + 1];

  private final boolean odd;

  private Taps(IntToDoubleFunction tap, boolean odd) {
    this.odd = odd;
    for (int k = 0; k <= REACH; k++) {
      half[k] = (float) tap.applyAsDouble(k);
    }
  }

  /** The derivative of exp(-u^2) of an order from 0 to 3, sampled at u = k / 2. */
  static Taps derivative(int order) {
    return new Taps(k -> hermite(order, k / 2.0) * Math.exp(-k * k / 4.0), order % 2 == 1);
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
      startOdd(lines, result);
      finishOdd(lines, result);
    } else {
      startEven(lines, result);
      finishEven(lines, result);
    }
  }

  private void startEven(float[][] lines, float[] result) {
    float[] centre = lines[6];
    float[] before1 = lines[5];
    float[] after1 = lines[7];
    float[] before2 = lines[4];
    float[] after2 = lines[8];
    float[] before3 = lines[3];
    float[] after3 = lines[9];
    float w0 = half[0];
    float w1 = half[1];
    float w2 = half[2];
    float w3 = half[3];
    for (int i = 0; i < result.length; i++) {
      result[i] =
          (w0 * centre[i] + w1 * (before1[i] + after1[i]))
              + (w2 * (before2[i] + after2[i]) + w3 * (before3[i] + after3[i]));
    }
  }

  private void finishEven(float[][] lines, float[] result) {
    addSums(
        result, half[4], lines[2], lines[10], half[5], lines[1], lines[11], half[6], lines[0],
        lines[12]);
  }

  private static void addSums(
      float[] result,
      float u,
      float[] a,
      float[] b,
      float v,
      float[] c,
      float[] d,
      float w,
      float[] e,
      float[] f) {
    for (int i = 0; i < result.length; i++) {
      result[i] = (result[i] + u * (a[i] + b[i])) + (v * (c[i] + d[i]) + w * (e[i] + f[i]));
    }
  }

  private void startOdd(float[][] lines, float[] result) {
    setDifferences(
        result, half[1], lines[5], lines[7], half[2], lines[4], lines[8], half[3], lines[3],
        lines[9]);
  }

  private static void setDifferences(
      float[] result,
      float u,
      float[] a,
      float[] b,
      float v,
      float[] c,
      float[] d,
      float w,
      float[] e,
      float[] f) {
    for (int i = 0; i < result.length; i++) {
      result[i] = u * (a[i] - b[i]) + (v * (c[i] - d[i]) + w * (e[i] - f[i]));
    }
  }

  private void finishOdd(float[][] lines, float[] result) {
    addDifferences(
        result, half[4], lines[2], lines[10], half[5], lines[1], lines[11], half[6], lines[0],
        lines[12]);
  }

  private static void addDifferences(
      float[] result,
      float u,
      float[] a,
      float[] b,
      float v,
      float[] c,
      float[] d,
      float w,
      float[] e,
      float[] f) {
    for (int i = 0; i < result.length; i++) {
      result[i] = (result[i] + u * (a[i] - b[i])) + (v * (c[i] - d[i]) + w * (e[i] - f[i]));
    }
  }
}
