package org.retigraph.model.glmnn;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;

/**
 * Chooses the basis U of the next {@link DiscProgram}, so that the last M is still feasible in it.
 */
final class DiscBases {
  /** Equation 74 divides by an eigenvector's entries, so they are kept above this value. */
  private static final double LEAST_ENTRY = 1e-3;

  private DiscBases() {}

  /**
   * The scaling that aligns the discs' left ends (Equation 74). It is exact only if the signs of
   * M's entries form a balanced signed graph. So the eigenvector is taken from a matrix that has
   * the same discs and is always balanced: M with each off-diagonal entry replaced by minus its
   * absolute value.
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
   * The basis of M's eigenvectors, in which its discs shrink to points. Each is scaled by the
   * square root of its eigenvalue. Any basis would do for M's null space; the eigenvectors of H
   * there are the best directions to add.
   *
   * @param push the matrix H of {@link Triplets#push}
   * @param floor the least eigenvalue, as a fraction of the largest; its square root is about the
   *     angle by which one program can rotate M
   */
  static DMatrixRMaj eigenbasis(DMatrixRMaj b, DMatrixRMaj push, double floor) {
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
