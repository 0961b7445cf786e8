package org.retigraph.model.graph;

import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.ScaledVectors;
import org.retigraph.model.linalg.SymmetricOperator;

/**
 * {@code H = F' L F}, the sum over edges of {@code w (f_i - f_j)(f_i - f_j)'}, in single precision.
 */
public record EdgeScatter(ScaledVectors features, WeightedEdges graph)
    implements SymmetricOperator {
  @Override
  public int size() {
    return features.width();
  }

  @Override
  public DMatrixRMaj apply(DMatrixRMaj rows) {
    return features.batches(rows).stream()
        .map(batch -> features.combine(graph.laplacianTimes(features.project(batch))))
        .reduce(Dense::stack)
        .orElseThrow();
  }

  @Override
  public DMatrixRMaj whole() {
    DMatrixRMaj unscaled = features.packed().scatter(graph.edges(), graph.weights());
    double[] scales = features.scales();
    return Dense.scaleRows(Dense.scaleColumns(unscaled, scales), row -> scales[row]);
  }
}
