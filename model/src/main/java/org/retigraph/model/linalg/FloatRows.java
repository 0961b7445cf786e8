package org.retigraph.model.linalg;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.bytedeco.javacpp.FloatPointer;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.StoredVectors;
import org.retigraph.model.data.Vectors;

/** A single-precision matrix X outside the heap, in runs of rows. For one thread at a time. */
final class FloatRows implements AutoCloseable {
  /**
   * Up to this many multiplications, OpenBLAS does not copy its operands; that is 3 times faster.
   */
  private static final long SMALL_PRODUCT = 1_000_000;

  /** Rows to a product that is not limited by memory traffic. */
  private static final int LARGE_BLOCK = 512;

  /** A long sum moves to double precision after this many rows, so that its error stops growing. */
  private static final int ROWS_IN_SINGLE_PRECISION = 4096;

  /** Consecutive rows, as OpenBLAS reads them. */
  private record Run(int first, int rows, FloatPointer values) {}

  @FunctionalInterface
  private interface BlockVisitor {
    void visit(int first, int rows, FloatPointer values);
  }

  private final int count;
  private final int width;
  private final Runnable release;

  /** Both are emptied on closing, since reading freed memory would crash the process. */
  private List<Run> runs;

  private StoredVectors stored;

  private FloatRows(StoredVectors stored, Runnable release) {
    count = stored.count();
    width = stored.width();
    this.stored = stored;
    this.release = release;
    runs =
        stored
            .runs()
            .map(
                run ->
                    new Run(
                        run.firstRow(),
                        run.values().limit() / width,
                        new FloatPointer(run.values())))
            .toList();
  }

  /** The stored values themselves, without their shift and scale. */
  static FloatRows inPlace(StoredVectors stored, Runnable release) {
    return new FloatRows(stored, release);
  }

  /**
   * A copy in memory, of the vectors' products with the rows of a square matrix if there is one.
   */
  static FloatRows copyOf(Vectors vectors, Optional<DMatrixRMaj> axes) {
    int width = vectors.width();
    FloatPointer values = new FloatPointer((long) vectors.count() * width);
    FloatBuffer view = values.asBuffer();
    vectors.forEachBlock((block, first) -> view.put(first * width, narrow(block)));
    FloatRows copy =
        new FloatRows(
            StoredVectors.of(vectors.count(), width, List.of(new StoredVectors.Block(0, view))),
            values::close);
    axes.ifPresent(copy::rotate);
    return copy;
  }

  private void rotate(DMatrixRMaj axes) {
    try (FloatPointer rotation = new FloatPointer(narrow(axes));
        FloatPointer block = new FloatPointer((long) LARGE_BLOCK * width)) {
      forEachBlock(
          LARGE_BLOCK,
          (first, rows, values) -> {
            Blas.product(rows, width, width, values, false, rotation, true, 0, block);
            values.put(block.limit((long) rows * width));
          });
    }
  }

  int count() {
    return count;
  }

  int width() {
    return width;
  }

  /** Copies one row. */
  void read(int row, float[] into) {
    stored.readStored(row, into);
  }

  /** The rows of a copy, in double precision. */
  Vectors asVectors() {
    return stored;
  }

  /** X B'. */
  DMatrixRMaj project(DMatrixRMaj b) {
    int rank = b.numRows;
    return product(
        b,
        count,
        rank,
        (in, out) ->
            forEachBlock(
                smallBlock(rank),
                (first, rows, values) ->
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

  /** Y' X. */
  DMatrixRMaj combine(DMatrixRMaj y) {
    int rank = y.numCols;
    return product(
        y,
        rank,
        width,
        (in, out) ->
            forEachBlock(
                smallBlock(rank),
                (first, rows, values) ->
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
   * Y' X, which must be symmetric, for a Y of X's size that is never held whole.
   *
   * @param rowOfY is given an array of zeros and a row's number, and fills in that row
   */
  DMatrixRMaj combineRows(ObjIntConsumer<float[]> rowOfY) {
    float[] row = new float[width];
    DMatrixRMaj total = new DMatrixRMaj(width, width);
    int[] summed = {0};
    try (FloatPointer block = new FloatPointer((long) LARGE_BLOCK * width);
        FloatPointer sum = new FloatPointer((long) width * width)) {
      forEachBlock(
          LARGE_BLOCK,
          (first, rows, values) -> {
            for (int i = 0; i < rows; i++) {
              Arrays.fill(row, 0);
              rowOfY.accept(row, first + i);
              block.position((long) i * width).put(row);
            }
            float keep = summed[0] == 0 ? 0 : 1;
            Blas.upperProduct(width, rows, block.position(0), values, keep, sum);
            summed[0] += rows;
            if (summed[0] >= ROWS_IN_SINGLE_PRECISION || first + rows == count) {
              addTo(total, sum);
              summed[0] = 0;
            }
          });
    }
    for (int i = 0; i < width; i++) {
      for (int j = 0; j < i; j++) {
        total.data[i * width + j] = total.data[j * width + i];
      }
    }
    return total;
  }

  private int smallBlock(int rank) {
    long small = SMALL_PRODUCT / ((long) rank * width);
    return small >= 8 ? (int) Math.min(64, small) : count;
  }

  private void forEachBlock(int step, BlockVisitor visitor) {
    for (Run run : runs) {
      for (int done = 0; done < run.rows(); done += step) {
        visitor.visit(
            run.first() + done,
            Math.min(step, run.rows() - done),
            run.values().position((long) done * width));
      }
    }
  }

  /** The result of a native operation that reads a matrix and writes another. */
  static DMatrixRMaj product(
      DMatrixRMaj factor, int rows, int columns, BiConsumer<FloatPointer, FloatPointer> multiply) {
    DMatrixRMaj result = new DMatrixRMaj(rows, columns);
    if (rows > 0 && columns > 0) {
      try (FloatPointer in = new FloatPointer(narrow(factor));
          FloatPointer out = new FloatPointer((long) rows * columns)) {
        multiply.accept(in, out);
        addTo(result, out);
      }
    }
    return result;
  }

  /** Goes through a small buffer, so that no second array of the matrix's size is needed. */
  private static void addTo(DMatrixRMaj matrix, FloatPointer values) {
    int size = matrix.getNumElements();
    float[] part = new float[Math.min(size, 1 << 14)];
    for (int first = 0; first < size; first += part.length) {
      int length = Math.min(part.length, size - first);
      values.position(first).get(part, 0, length);
      for (int i = 0; i < length; i++) {
        matrix.data[first + i] += part[i];
      }
    }
    values.position(0);
  }

  static float[] narrow(DMatrixRMaj matrix) {
    float[] narrow = new float[matrix.getNumElements()];
    narrow(matrix.data, 0, 1, narrow, narrow.length);
    return narrow;
  }

  /** Copies some values, each times a factor, to the start of an array. */
  static void narrow(double[] values, int first, double factor, float[] into, int count) {
    for (int i = 0; i < count; i++) {
      into[i] = (float) (factor * values[first + i]);
    }
  }

  @Override
  public void close() {
    runs = List.of();
    stored = StoredVectors.of(count, width, List.of());
    release.run();
  }
}
