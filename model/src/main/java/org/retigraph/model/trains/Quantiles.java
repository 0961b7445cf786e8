package org.retigraph.model.trains;

import java.util.Arrays;

/** Gives one model's rates the distribution of another's. */
public final class Quantiles {
  private Quantiles() {}

  /**
   * The values of {@code like}, in the order of size that {@code rates} have. Equal rates get the
   * mean of their values, so a constant stays one. No rate may be negative.
   */
  public static float[] matched(float[] rates, float[] like) {
    if (rates.length != like.length) {
      throw new IllegalArgumentException(
          rates.length + " rates cannot be matched to " + like.length);
    }
    // The bits of a float that is not negative sort as it does.
    long[] order = new long[rates.length];
    Arrays.setAll(order, i -> (long) Float.floatToIntBits(rates[i]) << Integer.SIZE | i);
    Arrays.sort(order);
    float[] sorted = like.clone();
    Arrays.sort(sorted);
    float[] matched = new float[rates.length];
    int from = 0;
    double sum = 0;
    for (int to = 1; to <= order.length; to++) {
      sum += sorted[to - 1];
      if (to == order.length || rates[(int) order[to]] > rates[(int) order[from]]) {
        for (int k = from; k < to; k++) {
          matched[(int) order[k]] = (float) (sum / (to - from));
        }
        from = to;
        sum = 0;
      }
    }
    return matched;
  }
}
