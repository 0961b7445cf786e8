package org.retigraph.model.linalg;

import java.util.Arrays;

/**
 * Arithmetic on whole single-precision arrays of one length. Java 17 turns a loop into vector
 * instructions only if it is short, has no branch and indexes every array alike, so each loop here
 * is of that kind. The first argument is the one that changes.
 */
public final class FloatLoops {
  private FloatLoops() {}

  /** y += a. */
  public static void add(float[] y, float a) {
    for (int i = 0; i < y.length; i++) {
      y[i] += a;
    }
  }

  /** y += a x. */
  public static void addScaled(float[] y, float a, float[] x) {
    for (int i = 0; i < y.length; i++) {
      y[i] += a * x[i];
    }
  }

  /** y *= a. */
  public static void scale(float[] y, float a) {
    for (int i = 0; i < y.length; i++) {
      y[i] *= a;
    }
  }

  /** y *= x, element by element. */
  public static void multiply(float[] y, float[] x) {
    for (int i = 0; i < y.length; i++) {
      y[i] *= x[i];
    }
  }

  /** y = constant + the sum over j of {@code weights[j] * rows[j]}. */
  public static void combine(float[] y, float constant, float[][] rows, float[] weights) {
    // A longer loop than that of four rows is not vectorised, and a shorter one waits for storing
    // y.
    int j = rows.length == 0 ? 0 : (rows.length - 1) % 4 + 1;
    switch (j) {
      case 0 -> Arrays.fill(y, constant);
      case 1 -> setOne(y, constant, rows[0], weights[0]);
      case 2 -> setTwo(y, constant, rows, weights);
      case 3 -> setThree(y, constant, rows, weights);
      default -> setFour(y, constant, rows, weights);
    }
    for (; j < rows.length; j += 4) {
      addFour(y, rows, weights, j);
    }
  }

  private static void setOne(float[] y, float constant, float[] p, float a) {
    for (int i = 0; i < y.length; i++) {
      y[i] = constant + a * p[i];
    }
  }

  private static void setTwo(float[] y, float constant, float[][] rows, float[] weights) {
    float[] p = rows[0];
    float[] q = rows[1];
    float a = weights[0];
    float b = weights[1];
    for (int i = 0; i < y.length; i++) {
      y[i] = constant + a * p[i] + b * q[i];
    }
  }

  private static void setThree(float[] y, float constant, float[][] rows, float[] weights) {
    float[] p = rows[0];
    float[] q = rows[1];
    float[] r = rows[2];
    float a = weights[0];
    float b = weights[1];
    float c = weights[2];
    for (int i = 0; i < y.length; i++) {
      y[i] = (constant + a * p[i]) + (b * q[i] + c * r[i]);
    }
  }

  private static void setFour(float[] y, float constant, float[][] rows, float[] weights) {
    float[] p = rows[0];
    float[] q = rows[1];
    float[] r = rows[2];
    float[] s = rows[3];
    float a = weights[0];
    float b = weights[1];
    float c = weights[2];
    float d = weights[3];
    for (int i = 0; i < y.length; i++) {
      y[i] = constant + ((a * p[i] + b * q[i]) + (c * r[i] + d * s[i]));
    }
  }

  private static void addFour(float[] y, float[][] rows, float[] weights, int first) {
    float[] p = rows[first];
    float[] q = rows[first + 1];
    float[] r = rows[first + 2];
    float[] s = rows[first + 3];
    float a = weights[first];
    float b = weights[first + 1];
    float c = weights[first + 2];
    float d = weights[first + 3];
    for (int i = 0; i < y.length; i++) {
      y[i] += (a * p[i] + b * q[i]) + (c * r[i] + d * s[i]);
    }
  }

  /** y += the sum over j of {@code a[j] * b[j]}, element by element. */
  public static void addProducts(float[] y, float[][] a, float[][] b) {
    int j = 0;
    for (; j + 2 <= a.length; j += 2) {
      addTwoProducts(y, a[j], b[j], a[j + 1], b[j + 1]);
    }
    if (j < a.length) {
      addProduct(y, a[j], b[j]);
    }
  }

  /** y += a * b, element by element. */
  public static void addProduct(float[] y, float[] a, float[] b) {
    for (int i = 0; i < y.length; i++) {
      y[i] += a[i] * b[i];
    }
  }

  private static void addTwoProducts(float[] y, float[] a, float[] b, float[] c, float[] d) {
    for (int i = 0; i < y.length; i++) {
      y[i] += a[i] * b[i] + c[i] * d[i];
    }
  }

  /** The sum of the elements. Java may not reorder a sum, so it is grouped here to run abreast. */
  public static float sum(float[] x) {
    float sum = 0;
    int i = 0;
    for (; i < x.length - 7; i += 8) {
      sum +=
          ((x[i] + x[i + 1]) + (x[i + 2] + x[i + 3]))
              + ((x[i + 4] + x[i + 5]) + (x[i + 6] + x[i + 7]));
    }
    for (; i < x.length; i++) {
      sum += x[i];
    }
    return sum;
  }

  /** The inner product. */
  public static float dot(float[] x, float[] y) {
    return dot(x, y, 0, x.length);
  }

  /** The same from one index up to another. */
  public static float dot(float[] x, float[] y, int from, int to) {
    float sum = 0;
    int i = from;
    for (; i < to - 3; i += 4) {
      sum += (x[i] * y[i] + x[i + 1] * y[i + 1]) + (x[i + 2] * y[i + 2] + x[i + 3] * y[i + 3]);
    }
    for (; i < to; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  /** y = a * b, element by element. */
  public static void setProduct(float[] y, float[] a, float[] b) {
    for (int i = 0; i < y.length; i++) {
      y[i] = a[i] * b[i];
    }
  }

  /** Scales x to length 1, unless it is 0, and returns it. */
  public static float[] normalise(float[] x) {
    float square = dot(x, x);
    scale(x, square > 0 ? (float) (1 / Math.sqrt(square)) : 0);
    return x;
  }

  /** y = the larger of y and x. */
  public static void raiseTo(float[] y, float[] x) {
    for (int i = 0; i < y.length; i++) {
      y[i] = Math.max(y[i], x[i]);
    }
  }

  /**
   * y = exp(y - top), where y is at most top, to within 1e-5. It is never under 1e-18, because
   * arithmetic on the tiniest numbers is slow.
   */
  public static void expBelow(float[] y, float[] top) {
    for (int i = 0; i < y.length; i++) {
      y[i] = Math.min(top[i] - y[i], 40f) * (1f / 16);
    }
    // Taylor's series for the 16th root of the reciprocal; then four squarings.
    for (int i = 0; i < y.length; i++) {
      float x = y[i];
      y[i] = 1 + x * (1 + x * (1f / 2 + x * (1f / 6 + x * (1f / 24))));
    }
    for (int i = 0; i < y.length; i++) {
      float x = 1 / y[i];
      x *= x;
      x *= x;
      x *= x;
      y[i] = x * x;
    }
  }
}
