package org.retigraph.model.linalg;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.function.IntConsumer;
import org.bytedeco.javacpp.FloatPointer;

/**
 * Single-precision products of matrices that are held as arrays of rows, by OpenBLAS. It keeps its
 * working memory between calls, and so is for one thread. Each product overwrites {@code c} alone.
 */
public final class FloatProducts {
  /**
   * Rows of a symmetric matrix to one product. Fewer would waste more in OpenBLAS's own copying.
   */
  private static final int BAND = 96;

  private final Operand left = new Operand();
  private final Operand right = new Operand();
  private final Operand result = new Operand();

  public FloatProducts() {
    Blas.load();
  }

  /** C = A B. */
  public void times(float[][] a, float[][] b, float[][] c) {
    product(a, false, b, false, 0, c);
  }

  /** C = A' B. */
  public void transposedTimes(float[][] a, float[][] b, float[][] c) {
    product(a, true, b, false, 0, c);
  }

  /** C = A B'. */
  public void timesTransposed(float[][] a, float[][] b, float[][] c) {
    product(a, false, b, true, 0, c);
  }

  /** C = C + A B'. */
  public void addTimesTransposed(float[][] a, float[][] b, float[][] c) {
    result.copyOf(c);
    product(a, false, b, true, 1, c);
  }

  /**
   * The sum of weight * x x' over frames that come in parts, as a new array. It is symmetric, so
   * only bands of its upper triangle are multiplied.
   *
   * @param x by row and frame of a part
   * @param weights by frame of a part
   * @param load overwrites both with the part that it is given
   */
  public float[][] secondMoments(float[][] x, float[] weights, int parts, IntConsumer load) {
    int size = x.length;
    int frames = weights.length;
    float[][] sums = new float[size][size];
    float[] weighted = new float[frames];
    left.reserve(size * frames);
    result.reserve(size * size);
    for (int part = 0; part < parts; part++) {
      load.accept(part);
      for (int row = 0; row < size; row++) {
        FloatLoops.setProduct(weighted, x[row], weights);
        left.buffer.put(row * frames, weighted);
      }
      FloatPointer plain = right.copyOf(x);
      for (int first = 0; first < size; first += BAND) {
        Blas.product(
            Math.min(BAND, size - first),
            size - first,
            frames,
            left.pointer.getPointer((long) first * frames),
            false,
            plain.getPointer((long) first * frames),
            true,
            part == 0 ? 0 : 1,
            result.pointer.getPointer((long) first * size));
      }
    }
    for (int row = 0; row < size && parts > 0; row++) {
      int first = row / BAND * BAND;
      result.buffer.get(
          first * size + (row - first) * (size - first), sums[row], first, size - first);
      for (int column = 0; column < row; column++) {
        sums[row][column] = sums[column][row];
      }
    }
    return sums;
  }

  private void product(
      float[][] a, boolean flipA, float[][] b, boolean flipB, float keep, float[][] c) {
    int rows = flipA ? a[0].length : a.length;
    int inner = flipA ? a.length : a[0].length;
    int otherInner = flipB ? b[0].length : b.length;
    int columns = flipB ? b.length : b[0].length;
    if (inner != otherInner || rows != c.length || columns != c[0].length) {
      throw new IllegalArgumentException(
          "%d x %d times %d x %d does not give %d x %d"
              .formatted(rows, inner, otherInner, columns, c.length, c[0].length));
    }
    result.reserve(rows * columns);
    Blas.product(
        rows, columns, inner, left.copyOf(a), flipA, right.copyOf(b), flipB, keep, result.pointer);
    for (int row = 0; row < rows; row++) {
      result.buffer.get(row * columns, c[row]);
    }
  }

  /** Memory outside the heap, which OpenBLAS reads in place. */
  private static final class Operand {
    private FloatBuffer buffer = allocate(1);
    private FloatPointer pointer = new FloatPointer(buffer);

    private static FloatBuffer allocate(int size) {
      return ByteBuffer.allocateDirect(Math.multiplyExact(size, Float.BYTES))
          .order(ByteOrder.nativeOrder())
          .asFloatBuffer();
    }

    void reserve(int size) {
      if (size > buffer.capacity()) {
        buffer = allocate(size);
        pointer = new FloatPointer(buffer);
      }
    }

    FloatPointer copyOf(float[][] matrix) {
      int width = matrix[0].length;
      reserve(matrix.length * width);
      for (int row = 0; row < matrix.length; row++) {
        buffer.put(row * width, matrix[row], 0, width);
      }
      return pointer;
    }
  }
}
