package org.retigraph.model.baseline.linear;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.PrincipalAxes;

/**
 * Weighted least squares of 2p - 1 on the features, with p the firing probability. One
 * eigendecomposition serves every penalty.
 *
 * <p>A penalty also shrinks the filter as a whole. The AUC by which the penalty is chosen is blind
 * to that, but the predicted values would be too small. So each filter is scaled up to undo the
 * shrinkage along the first principal axis.
 */
public final class RidgePath {
  private final double[] mean;
  private final double offset;
  private final Eigen scatter;

  /** The products of the features with the target, along each axis. */
  private final double[] correlation;

  public RidgePath(Vectors vectors, ClassWeights weights) {
    int count = vectors.count();
    double[] totals = IntStream.range(0, count).mapToDouble(weights::total).toArray();
    double sum = Arrays.stream(totals).sum();
    offset =
        ClassWeights.contrast(
            Arrays.stream(weights.firing()).sum(), Arrays.stream(weights.silent()).sum());
    // Summing from the plain mean keeps constant columns exactly constant.
    mean = Moments.of(vectors).mean();
    Dense.addScaled(mean, 1 / sum, Dense.weightedSum(Moments.centred(vectors, mean), totals));
    Vectors centred = Moments.centred(vectors, mean);
    scatter =
        PrincipalAxes.ofScatter(
            Vectors.view(
                count,
                vectors.width(),
                rows -> Dense.scaleRows(centred.read(rows), i -> Math.sqrt(totals[rows[i]]))),
            count);
    double[] targets = weights.firing().clone();
    Dense.addScaled(targets, -1, weights.silent());
    correlation =
        Blas.timesTransposed(rowOf(Dense.weightedSum(centred, targets)), scatter.vectors()).data;
  }

  /** The penalty is a fraction of the total variance. */
  public Filter filter(double penalty) {
    double[] values = scatter.values();
    double lambda = penalty * Arrays.stream(values).sum();
    double[] along = new double[values.length];
    Arrays.setAll(along, k -> correlation[k] / (values[k] + lambda) * (1 + lambda / values[0]));
    return new Filter(Blas.times(rowOf(along), scatter.vectors()).data, mean, offset);
  }

  private static DMatrixRMaj rowOf(double[] values) {
    return DMatrixRMaj.wrap(1, values.length, values);
  }
}
