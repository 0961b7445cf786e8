package org.retigraph.model.graph;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.data.DMatrixSparseTriplet;
import org.ejml.ops.DConvertMatrixStruct;
import org.ejml.sparse.csc.CommonOps_DSCC;
import org.retigraph.model.data.Edges;
import org.retigraph.model.linalg.ConjugateGradients;
import org.retigraph.model.linalg.Dense;

/** Edges with a weight on each, and the operations of their graph Laplacian L. */
public record WeightedEdges(Edges edges, double[] weights) {
  public WeightedEdges {
    if (weights.length != edges.count()) {
      throw new IllegalArgumentException(
          edges.count() + " edges, but " + weights.length + " weights");
    }
  }

  /** L plus a diagonal, which also gives the number of nodes. No edge may occur twice. */
  public DMatrixSparseCSC laplacianPlus(double[] diagonal) {
    double[] degree = diagonal.clone();
    DMatrixSparseTriplet entries =
        new DMatrixSparseTriplet(degree.length, degree.length, degree.length + 2 * weights.length);
    for (int e = 0; e < weights.length; e++) {
      int i = edges.from()[e];
      int j = edges.to()[e];
      entries.addItem(i, j, -weights[e]);
      entries.addItem(j, i, -weights[e]);
      degree[i] += weights[e];
      degree[j] += weights[e];
    }
    for (int i = 0; i < degree.length; i++) {
      entries.addItem(i, i, degree[i]);
    }
    return DConvertMatrixStruct.convert(entries, (DMatrixSparseCSC) null);
  }

  /** L Z without building L, for solvers whose weights change at every step. */
  public DMatrixRMaj laplacianTimes(DMatrixRMaj z) {
    int width = z.numCols;
    double[] in = z.data;
    DMatrixRMaj product = new DMatrixRMaj(z.numRows, width);
    double[] out = product.data;
    for (int e = 0; e < weights.length; e++) {
      int i = edges.from()[e] * width;
      int j = edges.to()[e] * width;
      double weight = weights[e];
      for (int k = 0; k < width; k++) {
        double pull = weight * (in[i + k] - in[j + k]);
        out[i + k] += pull;
        out[j + k] -= pull;
      }
    }
    return product;
  }

  /** The x that minimises {@code sum trust_i (x_i - values_i)^2 + strength x' L x}. */
  public double[] smooth(double[] values, double[] trust, double strength) {
    double[] anchors = Arrays.stream(trust).map(weight -> weight / strength).toArray();
    double[] x = values.clone();
    ConjugateGradients.solve(
        laplacianPlus(anchors),
        IntStream.range(0, x.length).mapToDouble(i -> anchors[i] * values[i]).toArray(),
        x,
        1e-9);
    return x;
  }

  /** Each row of Z less the weighted mean of its neighbours' rows; 0 for a node that has none. */
  public DMatrixRMaj highPass(DMatrixRMaj z) {
    DMatrixSparseCSC laplacian = laplacianPlus(new double[z.numRows]);
    return Dense.scaleRows(
        CommonOps_DSCC.mult(laplacian, z, null),
        node -> laplacian.get(node, node) > 0 ? 1 / laplacian.get(node, node) : 0);
  }

  /** Each edge's squared length when node i stands at row i of Z. */
  public static double[] squaredLengths(Edges edges, DMatrixRMaj z) {
    double[] lengths = new double[edges.count()];
    for (int e = 0; e < lengths.length; e++) {
      lengths[e] = Dense.squaredDistance(z, edges.from()[e], z, edges.to()[e]);
    }
    return lengths;
  }
}
