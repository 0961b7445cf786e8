package org.retigraph.model.subspace;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/**
 * Sums over nodes with feature vectors f and weights w.
 *
 * @param weight the sum of w
 * @param sum the sum of {@code w f}
 * @param scatter the sum of {@code w f f'}
 */
record WeightedScatter(double weight, double[] sum, DMatrixRMaj scatter) {
  /** Reads only the nodes whose weight is above 0, so that rare spikes cost little. */
  static WeightedScatter of(Vectors vectors, double[] weights, int[] nodes) {
    int[] weighed = Arrays.stream(nodes).filter(node -> weights[node] > 0).toArray();
    double[] own = Rows.pick(weights, weighed);
    Vectors chosen = vectors.select(weighed);

    return new WeightedScatter(
        Arrays.stream(own).sum(),
        Dense.weightedSum(chosen, own),
        Dense.scatter(Dense.weighted(chosen, own)));
  }

  /**
   * Given the sums over all nodes, those over some. A fold leaves out fewer nodes than it keeps, so
   * taking theirs away is quicker than starting again.
   */
  WeightedScatter keeping(int[] kept, Vectors vectors, double[] weights) {
    boolean[] isKept = new boolean[vectors.count()];
    Arrays.stream(kept).forEach(node -> isKept[node] = true);
    WeightedScatter rest =
        of(
            vectors,
            weights,
            IntStream.range(0, isKept.length).filter(node -> !isKept[node]).toArray());
    double[] keptSum = sum.clone();
    Dense.addScaled(keptSum, -1, rest.sum);
    return new WeightedScatter(
        weight - rest.weight,
        keptSum,
        CommonOps_DDRM.subtract(scatter, rest.scatter, rest.scatter));
  }

  double[] mean() {
    return Arrays.stream(sum).map(value -> value / weight).toArray();
  }

  /** The weighted mean of {@code (f - origin)(f - origin)'}. */
  DMatrixRMaj covarianceAbout(double[] origin) {
    double[] mean = mean();
    DMatrixRMaj covariance = new DMatrixRMaj(mean.length, mean.length);
    for (int i = 0; i < mean.length; i++) {
      for (int j = 0; j < mean.length; j++) {
        int at = i * mean.length + j;
        covariance.data[at] =
            scatter.data[at] / weight
                - mean[i] * origin[j]
                - origin[i] * mean[j]
                + origin[i] * origin[j];
      }
    }
    return covariance;
  }
}
