package org.retigraph.model.linalg;

import static org.bytedeco.openblas.global.openblas.LAPACKE_spotrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRight;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssymm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_strsm;

import java.util.SplittableRandom;
import org.bytedeco.javacpp.FloatPointer;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Partly undoes the correlations of features with scatter S, by the Cholesky factor of {@code S /
 * tr S + penalty I = L L'}. Single precision is enough, since the condition number is at most
 * {@code 1 + 1 / penalty}. Immutable.
 */
public final class CholeskyWhitening {
  private static final double LEAST_PENALTY = 1e-4;
  private static final int LANCZOS_BLOCK = 8;
  private static final int LANCZOS_DEPTH = 12;

  private final int size;

  /** L, laid out as in {@link SymmetricMatrix}. */
  private final float[] factor;

  /** The scatter's trace must be above 0. */
  public CholeskyWhitening(SymmetricMatrix scatter, double penalty) {
    if (!(penalty >= LEAST_PENALTY)) {
      throw new IllegalArgumentException("the penalty must be at least " + LEAST_PENALTY);
    }
    Blas.load();
    size = scatter.size();
    factor = narrow(scatter, 1 / scatter.trace());
    for (int i = 0; i < size; i++) {
      factor[SymmetricMatrix.start(i) + i] += (float) penalty;
    }
    try (FloatPointer square = square(factor)) {
      // LAPACK's columns are our rows, so its upper triangle is our lower one.
      int status = LAPACKE_spotrf_work(LAPACK_COL_MAJOR, (byte) 'U', size, square, size);
      if (status != 0) {
        throw new IllegalStateException("LAPACK's Cholesky failed with status " + status);
      }
      for (int i = 0; i < size; i++) {
        square.position((long) i * size).get(factor, SymmetricMatrix.start(i), i + 1);
      }
    }
  }

  /**
   * Estimates the directions w at which {@code w' H w / w' L L' w} is stationary. Those at both
   * ends of the list are found best. Their lengths are arbitrary.
   *
   * @param across one row, to which all the directions are orthogonal
   */
  public Eigen eigen(SymmetricMatrix matrix, DMatrixRMaj across, SplittableRandom random) {
    try (FloatPointer l = square(factor);
        FloatPointer h = square(narrow(matrix, 1))) {
      DMatrixRMaj taken = Dense.unitRows(divide(Dense.unitRows(across.copy()), l, CblasTrans));
      SymmetricOperator whitened =
          new SymmetricOperator() {
            @Override
            public int size() {
              return size;
            }

            @Override
            public DMatrixRMaj apply(DMatrixRMaj rows) {
              DMatrixRMaj directions = divide(Dense.outside(rows, taken), l, CblasNoTrans);
              return Dense.outside(divide(times(directions, h), l, CblasTrans), taken);
            }

            @Override
            public DMatrixRMaj whole() {
              return apply(CommonOps_DDRM.identity(size));
            }
          };
      Eigen eigen =
          whitened.estimateLargest(
              size, Dense.gaussian(LANCZOS_BLOCK, size, random), LANCZOS_DEPTH);
      return new Eigen(eigen.values(), divide(eigen.vectors(), l, CblasNoTrans));
    }
  }

  /** X L^-1, or X L'^-1. */
  private DMatrixRMaj divide(DMatrixRMaj rows, FloatPointer l, int flag) {
    int count = rows.numRows;
    return FloatRows.product(
        rows,
        count,
        size,
        (in, out) -> {
          cblas_strsm(
              CblasRowMajor,
              CblasRight,
              CblasLower,
              flag,
              CblasNonUnit,
              count,
              size,
              1,
              l,
              size,
              in,
              size);
          out.put(in);
        });
  }

  private DMatrixRMaj times(DMatrixRMaj rows, FloatPointer h) {
    int count = rows.numRows;
    return FloatRows.product(
        rows,
        count,
        size,
        (in, out) ->
            cblas_ssymm(
                CblasRowMajor,
                CblasRight,
                CblasLower,
                count,
                size,
                1,
                h,
                size,
                in,
                size,
                0,
                out,
                size));
  }

  private static float[] narrow(SymmetricMatrix matrix, double factor) {
    float[] lower = new float[matrix.lower().length];
    FloatRows.narrow(matrix.lower(), 0, factor, lower, lower.length);
    return lower;
  }

  /** A square matrix of which only the lower triangle is set. */
  private FloatPointer square(float[] lower) {
    FloatPointer square = new FloatPointer((long) size * size);
    for (int i = 0; i < size; i++) {
      square.position((long) i * size).put(lower, SymmetricMatrix.start(i), i + 1);
    }
    return square.position(0);
  }
}
