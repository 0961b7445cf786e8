package org.retigraph.model.subspace;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.CholeskyWhitening;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.RidgePath;
import org.retigraph.model.linalg.SymmetricMatrix;
import org.retigraph.model.scatter.ClassScatters;

/**
 * The spike-triggered average and covariance of some nodes, and the directions that those give.
 * Directions are rows of weights on the coordinates of a span, and penalties are fractions of the
 * features' total variance.
 */
record TriggeredMoments(ClassScatters sums, DoubleFunction<CholeskyWhitening> whitening) {
  /** A change below this share of the greatest is the rounding error of single precision. */
  private static final double NOISE = 1e-4;

  /**
   * For each penalty, the filter of a ridge regression, which is the average with the features'
   * correlations partly undone.
   */
  DMatrixRMaj linear(List<Double> penalties) {
    SymmetricMatrix scatter = sums.all().scatter();
    double trace = scatter.trace();
    double[] added = penalties.stream().mapToDouble(penalty -> penalty * trace).toArray();
    DMatrixRMaj products = Dense.scaleRows(sums.contrast(), row -> sums.all().weight());
    return RidgePath.ofScatter(scatter, products, added).coefficients(added);
  }

  /**
   * The directions whose variance the spikes change most, among those that are uncorrelated with
   * the linear one. They are eigenvectors of the change in covariance, after partial whitening.
   *
   * @return for each penalty, {@code count} excitatory directions, along which the triggering nodes
   *     are spread more widely than all nodes, and then as many suppressive ones. Each kind goes
   *     from the greatest change down. Rows have unit variance, or are 0 if the features have too
   *     few directions.
   */
  DMatrixRMaj changed(
      List<Double> penalties, DMatrixRMaj linear, int count, SplittableRandom random) {
    SymmetricMatrix change = sums.change();
    DMatrixRMaj across = sums.all().scatter().times(linear);
    DMatrixRMaj ends =
        penalties.stream()
            .map(penalty -> ends(whitening.apply(penalty).eigen(change, across, random), count))
            .reduce(Dense::stack)
            .orElseThrow();
    DMatrixRMaj covariance = covariance(ends, ends);
    return Dense.scaleRows(
        ends, row -> covariance.get(row, row) > 0 ? 1 / Math.sqrt(covariance.get(row, row)) : 0);
  }

  private static DMatrixRMaj ends(Eigen eigen, int count) {
    double[] values = eigen.values();
    double noise = NOISE * Math.max(values[0], -values[values.length - 1]);
    DMatrixRMaj ends = new DMatrixRMaj(2 * count, eigen.vectors().numCols);
    for (int row = 0; row < 2 * count; row++) {
      int rank = row % count;
      int source = row < count ? rank : values.length - 1 - rank;
      if (rank < values.length / 2 && Math.abs(values[source]) > noise) {
        CommonOps_DDRM.insert(Dense.asRow(Dense.row(eigen.vectors(), source)), ends, row, 0);
      }
    }
    return ends;
  }

  /** The covariance, over these nodes, of each of some directions with each of some others. */
  DMatrixRMaj covariance(DMatrixRMaj directions, DMatrixRMaj others) {
    return Dense.scaleRows(
        Blas.timesTransposed(sums.all().scatter().times(directions), others),
        row -> 1 / sums.all().weight());
  }

  /** Other nodes' places along directions, measured from the mean of these nodes. */
  DMatrixRMaj place(Vectors nodes, DMatrixRMaj directions) {
    return Dense.project(Moments.centred(nodes, sums.all().mean()), directions).toMatrix();
  }
}
