package org.retigraph.model.graph;

import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Edges;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.PackedVectors;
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
    return features.combine(graph.laplacianTimes(features.project(rows)));
  }

  /** Makes L F node by node, so that one product gives all of H. */
  @Override
  public DMatrixRMaj whole() {
    Edges edges = graph.edges();
    PackedVectors packed = features.packed();
    int[][] incident = edges.incident(packed.count());
    float[] own = new float[size()];
    float[] other = new float[size()];
    DMatrixRMaj unscaled =
        packed.combineRows(
            (sum, node) -> {
              packed.read(node, own);
              for (int e : incident[node]) {
                packed.read(edges.from()[e] + edges.to()[e] - node, other);
                addDifference(sum, (float) graph.weights()[e], own, other);
              }
            });
    double[] scales = features.scales();
    return Dense.scaleRows(Dense.scaleColumns(unscaled, scales), row -> scales[row]);
  }

  private static void addDifference(float[] sum, float weight, float[] own, float[] other) {
    for (int c = 0; c < sum.length; c++) {
      sum[c] += weight * (own[c] - other[c]);
    }
  }
}
