package org.retigraph.model.data;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Single precision, for the libraries that train in it. */
public final class Floats {
  private Floats() {}

  /** A value that is too large becomes the largest finite one. */
  public static float narrow(double value) {
    return (float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, value));
  }

  public static float[] of(int length, IntToDoubleFunction valueAt) {
    float[] values = new float[length];
    for (int i = 0; i < length; i++) {
      values[i] = narrow(valueAt.applyAsDouble(i));
    }
    return values;
  }

  /** All the vectors, one after another. */
  public static float[] of(Vectors vectors) {
    float[] values = new float[Math.multiplyExact(vectors.count(), vectors.width())];
    vectors.forEachBlock(
        (block, first) -> {
          for (int at = 0; at < block.getNumElements(); at++) {
            values[first * block.numCols + at] = narrow(block.data[at]);
          }
        });
    return values;
  }

  public static double[] widen(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray();
  }
}
