package org.retigraph.model.subspace;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.PrincipalAxes;
import org.retigraph.model.linalg.RidgePath;
import org.retigraph.model.linalg.SymmetricOperator;

/**
 * The spike-triggered average and covariance of some nodes, along their principal axes, and the
 * directions that those give. Directions are rows of weights on the axes.
 */
final class TriggeredMoments {
  /** No recording has the spikes to show changes of covariance among more axes than this. */
  private static final int MOST_COVARIANCE_AXES = 1200;

  private static final int LANCZOS_BLOCK = 8;
  private static final int LANCZOS_DEPTH = 12;

  private final PrincipalAxes axes;

  /** The regression on the mean of the firing nodes less that of the silent ones. */
  private final RidgePath ridge;

  /** The triggered covariance, about the mean of all nodes, less the covariance of all nodes. */
  private final DMatrixRMaj change;

  TriggeredMoments(PrincipalAxes axes, WeightedScatter triggered, int nodes) {
    this.axes = axes;
    double[] variances = axes.variances();
    double[] shift = triggered.mean();
    Dense.addScaled(shift, -1, axes.mean());
    DMatrixRMaj average = Dense.asRow(shift);
    CommonOps_DDRM.divide(average, 1 - triggered.weight() / nodes);
    ridge = RidgePath.ofMoments(axes, average);
    DMatrixRMaj leading =
        Dense.rows(axes.axes(), Rows.all(Math.min(variances.length, MOST_COVARIANCE_AXES)));
    change =
        Blas.timesTransposed(Blas.times(leading, triggered.covarianceAbout(axes.mean())), leading);
    for (int k = 0; k < change.numRows; k++) {
      change.add(k, k, -variances[k]);
    }
  }

  /**
   * The filter of a ridge regression, which is the average with the features' correlations partly
   * undone.
   *
   * @param penalty as a fraction of the features' total variance
   */
  DMatrixRMaj linear(double penalty) {
    return ridge.alongAxes(penalty * ridge.totalScatter());
  }

  /**
   * The directions whose variance the spikes change most, among those that are uncorrelated with
   * the linear one. They are eigenvectors of the change in covariance, after partial whitening.
   *
   * @param penalty added to each axis's variance before whitening, as a fraction of the total
   * @return {@code count} excitatory directions, along which the triggering nodes are spread more
   *     widely than all nodes, and then as many suppressive ones. Each kind goes from the greatest
   *     change down. Rows have unit variance, or are 0 if the features have too few directions.
   */
  DMatrixRMaj changed(double penalty, DMatrixRMaj linear, int count, SplittableRandom random) {
    int size = change.numRows;
    double[] variances = axes.variances();
    double[] whitening = new double[size];
    double added = penalty * ridge.totalScatter();
    Arrays.setAll(whitening, k -> 1 / Math.sqrt(variances[k] + added));
    DMatrixRMaj taken = new DMatrixRMaj(1, size);
    Arrays.setAll(taken.data, k -> whitening[k] * variances[k] * linear.data[k]);
    Dense.unitRows(taken);
    Eigen eigen =
        whitenedChange(whitening, taken)
            .estimateLargest(size, Dense.gaussian(LANCZOS_BLOCK, size, random), LANCZOS_DEPTH);
    int found = eigen.values().length;
    DMatrixRMaj ends = new DMatrixRMaj(2 * count, variances.length);
    for (int rank = 0; rank < Math.min(count, found / 2); rank++) {
      for (int k = 0; k < size; k++) {
        ends.set(rank, k, whitening[k] * eigen.vectors().get(rank, k));
        ends.set(count + rank, k, whitening[k] * eigen.vectors().get(found - 1 - rank, k));
      }
    }
    DMatrixRMaj covariance = covariance(ends, ends);
    Dense.scaleRows(
        ends, row -> covariance.get(row, row) > 0 ? 1 / Math.sqrt(covariance.get(row, row)) : 0);
    return ends;
  }

  private SymmetricOperator whitenedChange(double[] whitening, DMatrixRMaj taken) {
    return new SymmetricOperator() {
      @Override
      public int size() {
        return whitening.length;
      }

      @Override
      public DMatrixRMaj apply(DMatrixRMaj rows) {
        DMatrixRMaj whitened = Dense.scaleColumns(Dense.outside(rows, taken), whitening);
        return Dense.outside(Dense.scaleColumns(Blas.times(whitened, change), whitening), taken);
      }

      @Override
      public DMatrixRMaj whole() {
        return apply(CommonOps_DDRM.identity(size()));
      }
    };
  }

  /** The covariance, over these nodes, of each of some directions with each of some others. */
  DMatrixRMaj covariance(DMatrixRMaj directions, DMatrixRMaj others) {
    return Blas.timesTransposed(Dense.scaleColumns(directions.copy(), axes.variances()), others);
  }

  /** Directions as weights on the coordinates in which the axes are given. */
  DMatrixRMaj onCoordinates(DMatrixRMaj directions) {
    return Blas.times(directions, axes.axes());
  }

  /** Other nodes' places along directions, measured from the mean of these nodes. */
  DMatrixRMaj place(Vectors nodes, DMatrixRMaj directions) {
    return Dense.project(Moments.centred(nodes, axes.mean()), onCoordinates(directions)).toMatrix();
  }
}
