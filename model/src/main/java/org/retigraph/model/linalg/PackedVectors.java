package org.retigraph.model.linalg;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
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

  /** Rows to a product that is not limited by memory traffic. */
  private static final int LARGE_BLOCK = 512;

  private final int count;
  private final int width;
  private final FloatPointer values;

  /** The same memory as Java reads it. A buffer holds under 2 GiB, so there may be several. */
  private final FloatBuffer[] views;

  private final int rowsInView;

  public PackedVectors(Vectors centred) {
    this(centred, 1 << 28);
  }

  PackedVectors(Vectors centred, int valuesInView) {
    count = centred.count();
    width = centred.width();
    values = new FloatPointer((long) count * width);
    centred.forEachBlock(
        (block, first) -> values.position((long) first * width).put(narrow(block)));
    rowsInView = valuesInView / Math.max(1, width);
    views =
        IntStream.iterate(0, first -> first < count, first -> first + rowsInView)
            .mapToObj(
                first ->
                    new FloatPointer(values)
                        .position((long) first * width)
                        .limit((long) Math.min(count, first + rowsInView) * width)
                        .asBuffer()
                        .slice())
            .toArray(FloatBuffer[]::new);
  }

  /** Replaces each vector by its products with the rows of a square matrix. */
  void rotate(DMatrixRMaj axes) {
    try (FloatPointer rotation = new FloatPointer(narrow(axes));
        FloatPointer block = new FloatPointer((long) LARGE_BLOCK * width)) {
      forEachBlock(
          LARGE_BLOCK,
          (first, rows) -> {
            Blas.product(rows, width, width, values, false, rotation, true, 0, block);
            values.put(block.limit((long) rows * width));
          });
    }
  }

  /** Copies one vector. */
  public void read(int row, float[] vector) {
    views[row / rowsInView].get(row % rowsInView * width, vector);
  }

  public int count() {
    return count;
  }

  /** Each column's mean square. */
  public double[] variances() {
    double[] sums = new double[width];
    float[] vector = new float[width];
    for (int row = 0; row < count; row++) {
      read(row, vector);
      for (int c = 0; c < width; c++) {
        sums[c] += (double) vector[c] * vector[c];
      }
    }
    return Arrays.stream(sums).map(sum -> sum / count).toArray();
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
                smallBlock(rank),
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
                smallBlock(rank),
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

  /**
   * Y' F for a Y of F's size that is never held whole.
   *
   * @param rowOfY is given an array of zeros and a row's number, and fills in that row
   */
  public DMatrixRMaj combineRows(ObjIntConsumer<float[]> rowOfY) {
    float[] row = new float[width];
    try (FloatPointer block = new FloatPointer((long) LARGE_BLOCK * width);
        FloatPointer sum = new FloatPointer((long) width * width)) {
      forEachBlock(
          LARGE_BLOCK,
          (first, rows) -> {
            for (int i = 0; i < rows; i++) {
              Arrays.fill(row, 0);
              rowOfY.accept(row, first + i);
              block.position((long) i * width).put(row);
            }
            Blas.product(
                width,
                width,
                rows,
                block.position(0),
                true,
                values,
                false,
                first == 0 ? 0 : 1,
                sum);
          });
      return widen(sum, width, width);
    }
  }

  private int smallBlock(int rank) {
    long small = SMALL_PRODUCT / ((long) rank * width);
    return small >= 8 ? (int) Math.min(64, small) : count;
  }

  /** Points {@code values} at each block of rows in turn. */
  private void forEachBlock(int step, BiConsumer<Integer, Integer> firstAndRows) {
    for (int first = 0; first < count; first += step) {
      values.position((long) first * width);
      firstAndRows.accept(first, Math.min(step, count - first));
    }
  }

  private static DMatrixRMaj product(
      DMatrixRMaj factor, int rows, int columns, BiConsumer<FloatPointer, FloatPointer> multiply) {
    if (rows == 0 || columns == 0) {
      return new DMatrixRMaj(rows, columns);
    }
    try (FloatPointer in = new FloatPointer(narrow(factor));
        FloatPointer out = new FloatPointer((long) rows * columns)) {
      multiply.accept(in, out);
      return widen(out, rows, columns);
    }
  }

  private static DMatrixRMaj widen(FloatPointer matrix, int rows, int columns) {
    DMatrixRMaj result = new DMatrixRMaj(rows, columns);
    float[] narrow = new float[result.getNumElements()];
    matrix.position(0).get(narrow);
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
    // A view of freed memory would crash the process.
    Arrays.fill(views, FloatBuffer.allocate(0));
    values.close();
  }
}
