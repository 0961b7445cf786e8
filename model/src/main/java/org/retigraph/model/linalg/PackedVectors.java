package org.retigraph.model.linalg;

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
  private final int count;
  private final int width;
  private final FloatPointer values;

  public PackedVectors(Vectors centred) {
    count = centred.count();
    width = centred.width();
    values = new FloatPointer((long) count * width);
    centred.forEachBlock(
        (block, first) -> values.position((long) first * width).put(narrow(block)));
    values.position(0);
  }

  public int count() {
    return count;
  }

  public int width() {
    return width;
  }

  /** F B': each vector's products with the rows of B. */
  public DMatrixRMaj project(DMatrixRMaj b) {
    return product(
        b,
        count,
        b.numRows,
        (in, out) -> Blas.product(count, b.numRows, width, values, false, in, true, 0, out));
  }

  /** Y' F: for each column of Y, the sum of the vectors with those weights. */
  public DMatrixRMaj combine(DMatrixRMaj y) {
    return product(
        y,
        y.numCols,
        width,
        (in, out) -> Blas.product(y.numCols, width, count, in, true, values, false, 0, out));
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
      out.get(narrow);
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
