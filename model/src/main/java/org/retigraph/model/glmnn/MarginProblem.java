package org.retigraph.model.glmnn;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;

/**
 * Equation 63 plus {@code mu tr(M)} on one graph, in double precision.
 *
 * <p>Its dual gives each triplet a multiplier u from 0 to rho. Whenever {@code V + mu I - H(u)} is
 * positive semi-definite, {@code gamma sum(u)} is at most the optimum; {@link Triplets} defines V
 * and H.
 *
 * @param points centred, one row for each node
 */
record MarginProblem(Vectors points, Triplets triplets, double rho, double gamma) {
  /** Columns are taken this many at a time, so that the points are never all in memory. */
  private static final int COLUMNS_AT_ONCE = 128;

  int width() {
    return points.width();
  }

  /** Each node's products with the rows of B. */
  DMatrixRMaj project(DMatrixRMaj b) {
    return Dense.project(points, b).toMatrix();
  }

  double objective(DMatrixRMaj b, double mu) {
    return loss(project(b)) + mu * Dense.dot(b.data, b.data);
  }

  /** Equation 63, given the projected nodes as the rows of Z. */
  double loss(DMatrixRMaj z) {
    double[] d = WeightedEdges.squaredLengths(triplets.edges(), z);
    double hinges = 0;
    for (int t = 0; t < triplets.count(); t++) {
      hinges += Math.max(0, d[triplets.near()[t]] + gamma - d[triplets.far()[t]]);
    }
    return Dense.dot(triplets.like(), d) + rho * hinges;
  }

  /** The weighted sum of F_ij (Equation 66) over edges, computed as F' L F. */
  DMatrixRMaj scatter(WeightedEdges weights) {
    DMatrixRMaj sum = new DMatrixRMaj(0, width());
    for (int first = 0; first < width(); first += COLUMNS_AT_ONCE) {
      DMatrixRMaj laplacianProduct =
          weights.laplacianTimes(columns(first, Math.min(width(), first + COLUMNS_AT_ONCE)));
      DMatrixRMaj part = new DMatrixRMaj(laplacianProduct.numCols, width());
      points.forEachBlock(
          (block, row) ->
              CommonOps_DDRM.addEquals(
                  part,
                  Blas.transposedTimes(
                      CommonOps_DDRM.extract(
                          laplacianProduct, row, row + block.numRows, 0, laplacianProduct.numCols),
                      block)));
      sum = Dense.stack(sum, part);
    }
    return sum;
  }

  private DMatrixRMaj columns(int from, int to) {
    return points
        .map(to - from, block -> CommonOps_DDRM.extract(block, 0, block.numRows, from, to))
        .toMatrix();
  }

  /** The multipliers at M = 0, where every triplet falls short of the margin. */
  double[] allActive() {
    double[] u = new double[triplets.count()];
    Arrays.fill(u, rho);
    return u;
  }

  /** The least mu at which M = 0 is optimal. */
  double largestUsefulMu() {
    return Math.max(0, Blas.largest(scatter(triplets.netPush(allActive())), 1).values()[0]);
  }

  /**
   * A lower bound on the objective: the value of the dual once u is scaled down to be feasible.
   *
   * @param excess the largest eigenvalue of H(u) relative to {@code V + mu I}
   */
  double dualValue(double[] u, double excess) {
    return gamma * Arrays.stream(u).sum() / Math.max(1, excess);
  }
}
