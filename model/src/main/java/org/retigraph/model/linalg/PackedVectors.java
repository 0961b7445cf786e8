package org.retigraph.model.linalg;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.bytedeco.javacpp.FloatPointer;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Vectors;

/**
 * A copy F of centred vectors for a solver that multiplies by it hundreds of times. Those products
 * are limited by memory traffic, so the copy is in single precision and outside the heap, where
 * OpenBLAS reads it in place. For one thread at a time.
 */
public final class PackedVectors implements AutoCloseable {
  /**
   * Up to this many multiplications, OpenBLAS does not copy its operands; that is 3 times faster.
   */
  private static final long SMALL_PRODUCT = 1_000_000;

  private final int count;
  private final int width;
  private final FloatPointer values;
  private final double[] variances;

  public PackedVectors(Vectors centred) {
    count = centred.count();
    width = centred.width();
    values = new FloatPointer((long) count * width);
    double[] sums = new double[width];
    centred.forEachBlock(
        (block, first) -> {
          values.position((long) first * width).put(narrow(block));
          for (int row = 0; row < block.numRows; row++) {
            for (int c = 0; c < width; c++) {
              sums[c] += block.data[row * width + c] * block.data[row * width + c];
            }
          }
        });
    variances = Arrays.stream(sums).map(sum -> sum / count).toArray();
  }

  /** Each column's mean square. */
  public double[] variances() {
    return variances.clone();
  }

  public int width() {
    return width;
  }

  /** F B': each vector's products with the rows of B. */
  public DMatrixRMaj project(DMatrixRMaj b) {
    int rank = b.numRows;
    return product(
        b,
        count,
        rank,
        (in, out) ->
            forEachBlock(
                rank,
                (first, rows) ->
                    Blas.product(
                        rows,
                        rank,
                        width,
                        values,
                        false,
                        in,
                        true,
                        0,
                        out.position((long) first * rank))));
  }

  /** Y' F: for each column of Y, the sum of the vectors with those weights. */
  public DMatrixRMaj combine(DMatrixRMaj y) {
    int rank = y.numCols;
    return product(
        y,
        rank,
        width,
        (in, out) ->
            forEachBlock(
                rank,
                (first, rows) ->
                    Blas.product(
                        rank,
                        width,
                        rows,
                        in.position((long) first * rank),
                        true,
                        values,
                        false,
                        first == 0 ? 0 : 1,
                        out)));
  }

  /** Points {@code values} at each block of rows in turn. */
  private void forEachBlock(int rank, BiConsumer<Integer, Integer> firstAndRows) {
    long small = SMALL_PRODUCT / ((long) rank * width);
    int step = small >= 8 ? (int) Math.min(64, small) : count;
    for (int first = 0; first < count; first += step) {
      values.position((long) first * width);
      firstAndRows.accept(first, Math.min(step, count - first));
    }
  }

  private static DMatrixRMaj product(
      DMatrixRMaj factor, int rows, int columns, BiConsumer<FloatPointer, FloatPointer> multiply) {
    DMatrixRMaj result = new DMatrixRMaj(rows, columns);
    if (result.getNumElements() == 0) {
      return result;
    }
    float[] narrow = new float[result.getNumElements()];
    try (FloatPointer in = new FloatPointer(narrow(factor));
        FloatPointer out = new FloatPointer(narrow.length)) {
      multiply.accept(in, out);
      out.position(0).get(narrow);
    }
    for (int i = 0; i < narrow.length; i++) {
      result.data[i] = narrow[i];
    }
    return result;
  }

  private static float[] narrow(DMatrixRMaj matrix) {
    float[] narrow = new float[matrix.getNumElements()];
    for (int i = 0; i < narrow.length; i++) {
      narrow[i] = (float) matrix.data[i];
    }
    return narrow;
  }

  @Override
  public void close() {
    values.close();
  }
}
