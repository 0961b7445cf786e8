package org.retigraph.model.linalg;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dspmv;

import java.util.function.Function;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.DoublePointer;
import org.ejml.data.DMatrixRMaj;

/**
 * A symmetric matrix in half the memory of a square one.
 *
 * @param lower the triangle on and below the diagonal, row after row
 */
public record SymmetricMatrix(int size, double[] lower) {
  public SymmetricMatrix {
    if (lower.length != start(size)) {
      throw new IllegalArgumentException(lower.length + " values are no triangle of size " + size);
    }
  }

  public static SymmetricMatrix zero(int size) {
    return new SymmetricMatrix(size, new double[start(size)]);
  }

  /** Where a row begins in the triangle. */
  static int start(int row) {
    return Math.toIntExact(row * (row + 1L) / 2);
  }

  /** A new matrix: this one times a factor, plus another times its own. */
  public SymmetricMatrix combined(double factor, SymmetricMatrix other, double otherFactor) {
    double[] sum = new double[lower.length];
    double[] theirs = other.lower;
    for (int at = 0; at < sum.length; at++) {
      sum[at] = factor * lower[at] + otherFactor * theirs[at];
    }
    return new SymmetricMatrix(size, sum);
  }

  /** Adds {@code factor v v'} in place, and returns this matrix. */
  public SymmetricMatrix addOuter(double factor, double[] v) {
    for (int i = 0; i < size; i++) {
      int first = start(i);
      double own = factor * v[i];
      for (int j = 0; j <= i; j++) {
        lower[first + j] += own * v[j];
      }
    }
    return this;
  }

  /** Multiplies each row and each column by its factor, in place, and returns this matrix. */
  public SymmetricMatrix scaleBothSides(double[] factors) {
    for (int i = 0; i < size; i++) {
      int first = start(i);
      for (int j = 0; j <= i; j++) {
        lower[first + j] *= factors[i] * factors[j];
      }
    }
    return this;
  }

  public double trace() {
    return IntStream.range(0, size).mapToDouble(i -> lower[start(i) + i]).sum();
  }

  public DMatrixRMaj toMatrix() {
    DMatrixRMaj square = new DMatrixRMaj(size, size);
    for (int i = 0; i < size; i++) {
      int first = start(i);
      for (int j = 0; j <= i; j++) {
        square.data[i * size + j] = lower[first + j];
        square.data[j * size + i] = lower[first + j];
      }
    }
    return square;
  }

  /** X H, for a few vectors in the rows of X. */
  public DMatrixRMaj times(DMatrixRMaj rows) {
    return asOperator(operator -> operator.apply(rows));
  }

  /**
   * Lends the matrix for many products. It is copied out of the heap once for all of them, and the
   * operator must not outlive the call.
   */
  public <T> T asOperator(Function<SymmetricOperator, T> use) {
    Blas.load();
    try (DoublePointer values = new DoublePointer(lower);
        DoublePointer in = new DoublePointer(size);
        DoublePointer out = new DoublePointer(size).zero()) {
      return use.apply(
          new SymmetricOperator() {
            @Override
            public int size() {
              return size;
            }

            @Override
            public DMatrixRMaj apply(DMatrixRMaj rows) {
              DMatrixRMaj images = new DMatrixRMaj(rows.numRows, size);
              for (int row = 0; row < rows.numRows; row++) {
                in.put(rows.data, row * size, size);
                cblas_dspmv(CblasRowMajor, CblasLower, size, 1, values, in, 1, 0, out, 1);
                out.get(images.data, row * size, size);
              }
              return images;
            }

            @Override
            public DMatrixRMaj whole() {
              return toMatrix();
            }
          });
    }
  }
}
