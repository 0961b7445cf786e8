package org.retigraph.extractors;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Images as one array for each row, and sums of such rows. Each loop reads separate arrays at one
 * index, which is the only form that Java 17 turns into vector instructions.
 */
public final class Scanlines {
  private Scanlines() {}

  /**
   * Sets {@code sum} to the sum of {@code weights[k] * rows[first + k]}. There must be at least one
   * weight, and the rows must be finite.
   */
  public static void weightedSum(float[] weights, float[][] rows, int first, float[] sum) {
    addTerms(weights, 0, weights.length, rows, first, sum);
  }

  /**
   * The same for an image that is held row by row in one array. Its rows pass through {@code
   * fourRows}, which stay in the processor's cache.
   */
  static void weightedSum(
      float[] weights, float[] image, int first, float[][] fourRows, float[] sum) {
    for (int k = 0; k < weights.length; k += 4) {
      for (int j = 0; j < Math.min(4, weights.length - k); j++) {
        System.arraycopy(image, (first + k + j) * sum.length, fourRows[j], 0, sum.length);
      }
      addTerms(weights, k, Math.min(k + 4, weights.length), fourRows, -k, sum);
    }
  }

  /** Four rows to a pass save loads and stores of the sum; a short last group gets zero weights. */
  private static void addTerms(
      float[] weights, int from, int to, float[][] rows, int first, float[] sum) {
    int last = to - 1;
    for (int k = from; k <= last; k += 4) {
      float[] a = rows[first + k];
      float[] b = rows[first + Math.min(k + 1, last)];
      float[] c = rows[first + Math.min(k + 2, last)];
      float[] d = rows[first + Math.min(k + 3, last)];
      float wb = k + 1 <= last ? weights[k + 1] : 0;
      float wc = k + 2 <= last ? weights[k + 2] : 0;
      float wd = k + 3 <= last ? weights[k + 3] : 0;
      if (k == 0) {
        set(sum, weights[k], a, wb, b, wc, c, wd, d);
      } else {
        add(sum, weights[k], a, wb, b, wc, c, wd, d);
      }
    }
  }

  private static void set(
      float[] sum,
      float wa,
      float[] a,
      float wb,
      float[] b,
      float wc,
      float[] c,
      float wd,
      float[] d) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] = (wa * a[i] + wb * b[i]) + (wc * c[i] + wd * d[i]);
    }
  }

  private static void add(
      float[] sum,
      float wa,
      float[] a,
      float wb,
      float[] b,
      float wc,
      float[] c,
      float wd,
      float[] d) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += (wa * a[i] + wb * b[i]) + (wc * c[i] + wd * d[i]);
    }
  }

  /** A copy of a frame's pixels, as (row, column). */
  public static float[][] of(Frame frame) {
    return of(frame.pixels(), frame.width());
  }

  /** The same for an image that is held row by row in one array. */
  public static float[][] of(float[] pixels, int width) {
    float[][] rows = new float[pixels.length / width][];
    Arrays.setAll(rows, y -> Arrays.copyOfRange(pixels, y * width, (y + 1) * width));
    return rows;
  }

  /** A new array of the parts, one after another. */
  public static float[] joined(List<float[]> parts) {
    FloatBuffer all = FloatBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
    parts.forEach(all::put);
    return all.array();
  }
}
