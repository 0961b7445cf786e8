package org.retigraph.model.transform;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.linalg.Dense;

/**
 * A model's directions as weights on features, each weight for a change of one standard deviation.
 * In that form they do not depend on the features' units, and a transform that treats each feature
 * on its own leaves them as they are.
 *
 * @param byLag element k has a row for each direction and a column for each feature k frames back
 * @param signed whether a positive weight still means that the direction grows with the feature
 */
public record Loadings(List<DMatrixRMaj> byLag, boolean signed) {
  public Loadings {
    byLag = List.copyOf(byLag);
  }

  /** The loadings of a model's directions on the vectors that it was trained on. */
  public static Loadings of(DMatrixRMaj directions, double[] deviations) {
    return new Loadings(List.of(Dense.scaleColumns(directions.copy(), deviations)), true);
  }

  /**
   * Each feature's share of the metric, {@code M_cc} times its variance, for lag 0, then lag 1 and
   * so on. The shares sum to 1, unless the metric is 0.
   */
  public double[] importance() {
    double[] squares =
        byLag.stream()
            .map(weights -> Dense.squaredLengths(CommonOps_DDRM.transpose(weights, null)))
            .flatMapToDouble(Arrays::stream)
            .toArray();
    double total = Arrays.stream(squares).sum();
    return Arrays.stream(squares).map(square -> total > 0 ? square / total : 0).toArray();
  }

  Loadings map(UnaryOperator<DMatrixRMaj> function) {
    return new Loadings(byLag.stream().map(function).toList(), signed);
  }
}
