package org.retigraph.model.rate.input;

import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;

/** Weighted sums of the inputs, along a whole sequence. For one thread. */
public final class Projection {
  /** Positions that are multiplied at once, which bounds the working memory. */
  private static final int STRETCH = 1024;

  /** With fewer sums, copying the inputs for OpenBLAS takes longer than plain loops. */
  private static final int MANY = 8;

  private final FloatProducts products = new FloatProducts();

  /**
   * A new series for each map.
   *
   * @param maps each with a weight for every input
   * @param series by input and position
   */
  public float[][] of(float[][] maps, float[][] series) {
    int length = series[0].length;
    float[][] sums = new float[maps.length][length];
    if (maps.length < MANY) {
      for (int k = 0; k < maps.length; k++) {
        FloatLoops.combine(sums[k], 0, series, maps[k]);
      }
      return sums;
    }
    float[][] some = new float[series.length][Math.min(length, STRETCH)];
    float[][] found = new float[maps.length][some[0].length];
    for (int first = 0; first < length; first += STRETCH) {
      Interruption.check();
      int count = Math.min(STRETCH, length - first);
      for (int input = 0; input < series.length; input++) {
        System.arraycopy(series[input], first, some[input], 0, count);
      }
      products.times(maps, some, found);
      for (int k = 0; k < maps.length; k++) {
        System.arraycopy(found[k], 0, sums[k], first, count);
      }
    }
    return sums;
  }
}
