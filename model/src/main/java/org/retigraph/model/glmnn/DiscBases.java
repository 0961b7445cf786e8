package org.retigraph.model.glmnn;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;

/** Chooses the U of the next {@link DiscProgram} so that the last M is still allowed. */
final class DiscBases {
  /** Equation 74 divides by an eigenvector's entries, so they are kept above this share. */
  private static final double LEAST_ENTRY = 1e-3;

  private DiscBases() {}

  /**
   * Equation 74. Alignment is exact only for a balanced pattern of signs, so the eigenvector is
   * that of M with each off-diagonal entry replaced by minus its size, which has the same discs.
   */
  static DMatrixRMaj aligned(DMatrixRMaj b) {
    DMatrixRMaj negated = Blas.transposedTimes(b, b);
    CommonOps_DDRM.abs(negated);
    for (int i = 0; i < negated.numRows; i++) {
      negated.set(i, i, -negated.get(i, i));
    }
    double[] first = Blas.largest(negated, 1).vectors().data;
    return CommonOps_DDRM.diag(
        Arrays.stream(first).map(entry -> 1 / Math.max(LEAST_ENTRY, Math.abs(entry))).toArray());
  }

  /**
   * M's eigenvectors, in which its discs are points, each as long as the root of its eigenvalue.
   * Any basis would do for M's null space; that of {@code push} holds the best directions to add.
   *
   * @param floor the least eigenvalue, as a share of the largest; its root is about the angle by
   *     which one program can turn M
   */
  static DMatrixRMaj turned(DMatrixRMaj b, DMatrixRMaj push, double floor) {
    Eigen all = Blas.eigen(Blas.transposedTimes(b, b));
    Eigen used = all.above(1e-12);
    DMatrixRMaj unused =
        Dense.rows(all.vectors(), IntStream.range(used.values().length, b.numCols).toArray());
    DMatrixRMaj promising =
        Blas.times(
            Blas.eigen(Blas.timesTransposed(Blas.times(unused, push), unused)).vectors(), unused);
    return Dense.stack(
        used.scaled(value -> Math.sqrt(Math.max(floor, value / all.values()[0]))),
        Dense.scaleRows(promising, row -> Math.sqrt(floor)));
  }
}
