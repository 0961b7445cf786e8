package org.retigraph.model.linalg;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dpstrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsyevd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsyevr;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLeft;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;

import java.util.Arrays;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.DataException;

/**
 * Large products and eigenproblems, by OpenBLAS. Each call runs on its caller's thread alone, so
 * results do not depend on the number of cores. No method changes its arguments.
 */
public final class Blas {
  static {
    Loader.load(openblas.class);
    org.bytedeco.openblas.presets.openblas_nolapack.blas_set_num_threads(1);
  }

  private Blas() {}

  /** Loads the native library now, so that a timing leaves it out. */
  public static void load() {}

  /** A B. */
  public static DMatrixRMaj times(DMatrixRMaj a, DMatrixRMaj b) {
    return product(a, false, b, false);
  }

  /** A B'. */
  public static DMatrixRMaj timesTransposed(DMatrixRMaj a, DMatrixRMaj b) {
    return product(a, false, b, true);
  }

  /** A' B. */
  public static DMatrixRMaj transposedTimes(DMatrixRMaj a, DMatrixRMaj b) {
    return product(a, true, b, false);
  }

  /** A' A if {@code ofColumns}, and otherwise A A'; by symmetry, at half the cost of a product. */
  public static DMatrixRMaj gram(DMatrixRMaj a, boolean ofColumns) {
    int size = ofColumns ? a.numCols : a.numRows;
    DMatrixRMaj c = new DMatrixRMaj(size, size);
    if (a.getNumElements() > 0) {
      cblas_dsyrk(
          CblasRowMajor,
          CblasLower,
          flag(ofColumns),
          size,
          ofColumns ? a.numRows : a.numCols,
          1,
          a.data,
          a.numCols,
          0,
          c.data,
          size);
    }
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        c.data[j * size + i] = c.data[i * size + j];
      }
    }
    return c;
  }

  private static DMatrixRMaj product(DMatrixRMaj a, boolean flipA, DMatrixRMaj b, boolean flipB) {
    int inner = flipA ? a.numRows : a.numCols;
    int otherInner = flipB ? b.numCols : b.numRows;
    if (inner != otherInner) {
      throw new IllegalArgumentException("inner sizes differ: " + inner + " and " + otherInner);
    }
    DMatrixRMaj c = new DMatrixRMaj(flipA ? a.numCols : a.numRows, flipB ? b.numRows : b.numCols);
    if (inner > 0 && c.getNumElements() > 0) {
      cblas_dgemm(
          CblasRowMajor,
          flag(flipA),
          flag(flipB),
          c.numRows,
          c.numCols,
          inner,
          1,
          a.data,
          a.numCols,
          b.data,
          b.numCols,
          0,
          c.data,
          c.numCols);
    }
    return c;
  }

  /** C (rows x columns) = op(A) op(B) + keep C, in single precision and outside the heap. */
  static void product(
      int rows,
      int columns,
      int inner,
      FloatPointer a,
      boolean flipA,
      FloatPointer b,
      boolean flipB,
      float keep,
      FloatPointer c) {
    cblas_sgemm(
        CblasRowMajor,
        flag(flipA),
        flag(flipB),
        rows,
        columns,
        inner,
        1,
        a,
        flipA ? rows : inner,
        b,
        flipB ? inner : columns,
        keep,
        c,
        columns);
  }

  /**
   * C = A' B + keep C for a square C that is known to be symmetric. Only its upper triangle is sure
   * to be set: it is made in four bands of rows, which saves three eighths of the work.
   */
  static void upperProduct(
      int size, int inner, FloatPointer a, FloatPointer b, float keep, FloatPointer c) {
    int band = Math.max(64, (size + 3) / 4);
    for (int first = 0; first < size; first += band) {
      cblas_sgemm(
          CblasRowMajor,
          CblasTrans,
          CblasNoTrans,
          Math.min(band, size - first),
          size - first,
          inner,
          1,
          new FloatPointer(a).position(a.position() + first),
          size,
          new FloatPointer(b).position(b.position() + first),
          size,
          keep,
          new FloatPointer(c).position(c.position() + (long) first * size + first),
          size);
    }
  }

  private static int flag(boolean transposed) {
    return transposed ? CblasTrans : CblasNoTrans;
  }

  /** The {@code most} largest eigenvalues of a symmetric matrix, with their vectors. */
  public static Eigen largest(DMatrixRMaj symmetric, int most) {
    int size = symmetric.numRows;
    int count = Math.min(most, size);
    if (count == 0) {
      return new Eigen(new double[0], new DMatrixRMaj(0, size));
    }
    double[] matrix = finiteCopy(symmetric);
    double[] values = new double[size];
    boolean few = count < size / 4;
    double[] vectors = few ? new double[count * size] : matrix;
    // LAPACK's columns are our rows, and it sorts upwards.
    int status =
        few
            ? LAPACKE_dsyevr(
                LAPACK_COL_MAJOR,
                (byte) 'V',
                (byte) 'I',
                (byte) 'L',
                size,
                matrix,
                size,
                0,
                0,
                size - count + 1,
                size,
                0,
                new int[1],
                values,
                vectors,
                size,
                new int[2 * size])
            : LAPACKE_dsyevd(LAPACK_COL_MAJOR, (byte) 'V', (byte) 'L', size, matrix, size, values);
    if (status != 0) {
      throw new IllegalStateException("LAPACK's eigensolver failed with status " + status);
    }
    Eigen eigen = new Eigen(new double[count], new DMatrixRMaj(count, size));
    for (int k = 0; k < count; k++) {
      int source = (few ? count : size) - 1 - k;
      eigen.values()[k] = values[source];
      System.arraycopy(vectors, source * size, eigen.vectors().data, k * size, size);
    }
    return eigen;
  }

  private static double[] finiteCopy(DMatrixRMaj matrix) {
    double[] values = Arrays.copyOf(matrix.data, matrix.getNumElements());
    if (!Arrays.stream(values).allMatch(Double::isFinite)) {
      throw DataException.tooLarge();
    }
    return values;
  }

  /**
   * L, with as many columns as the rank of L L'.
   *
   * @param pivots the rows that, in this order, form a lower triangle
   */
  record Cholesky(DMatrixRMaj rows, int[] pivots) {}

  /** Factors a positive semi-definite matrix, but for a share of its largest entry. */
  static Cholesky cholesky(DMatrixRMaj symmetric, double share) {
    int size = symmetric.numRows;
    double[] matrix = finiteCopy(symmetric);
    int[] order = new int[size];
    int[] rank = {0};
    double least = share * CommonOps_DDRM.elementMax(symmetric);
    // LAPACK's upper triangle is our lower one. A status above 0 only says that the rank is low.
    int status =
        LAPACKE_dpstrf(LAPACK_COL_MAJOR, (byte) 'U', size, matrix, size, order, rank, least);
    if (status < 0) {
      throw new IllegalStateException("LAPACK's Cholesky failed with status " + status);
    }
    Arrays.setAll(order, k -> order[k] - 1);
    DMatrixRMaj rows = new DMatrixRMaj(size, rank[0]);
    for (int k = 0; k < size && rank[0] > 0; k++) {
      System.arraycopy(matrix, k * size, rows.data, order[k] * rank[0], Math.min(k + 1, rank[0]));
    }
    return new Cholesky(rows, Arrays.copyOf(order, rank[0]));
  }

  /** L^-1 B, for a lower triangle L. */
  static DMatrixRMaj solveLower(DMatrixRMaj l, DMatrixRMaj b) {
    DMatrixRMaj x = b.copy();
    cblas_dtrsm(
        CblasRowMajor,
        CblasLeft,
        CblasLower,
        CblasNoTrans,
        CblasNonUnit,
        x.numRows,
        x.numCols,
        1,
        l.data,
        l.numCols,
        x.data,
        x.numCols);
    return x;
  }

  public static Eigen eigen(DMatrixRMaj symmetric) {
    return largest(symmetric, symmetric.numRows);
  }
}
