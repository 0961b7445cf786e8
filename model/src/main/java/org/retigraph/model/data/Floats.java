package org.retigraph.model.data;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/** Conversions to and from single precision. Each gives a new array or matrix. */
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

  public static float[][] rows(DMatrixRMaj matrix) {
    float[][] values = new float[matrix.numRows][matrix.numCols];
    for (int row = 0; row < matrix.numRows; row++) {
      for (int column = 0; column < matrix.numCols; column++) {
        values[row][column] = (float) matrix.unsafe_get(row, column);
      }
    }
    return values;
  }

  /** Short rows are padded with zeros. */
  public static DMatrixRMaj matrix(float[][] rows) {
    int width = Arrays.stream(rows).mapToInt(row -> row.length).max().orElse(0);
    DMatrixRMaj matrix = new DMatrixRMaj(rows.length, width);
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < rows[row].length; column++) {
        matrix.unsafe_set(row, column, rows[row][column]);
      }
    }
    return matrix;
  }
}
