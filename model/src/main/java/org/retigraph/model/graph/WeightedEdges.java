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
    DMatrixRMaj product = new DMatrixRMaj(z.numRows, z.numCols);
    double[] in = new double[4 * z.numRows];
    double[] out = new double[in.length];
    // Four columns at a time stay in registers, where a loop over few columns is mostly overhead.
    for (int first = 0; first < z.numCols; first += 4) {
      int columns = Math.min(4, z.numCols - first);
      for (int i = 0; i < z.numRows; i++) {
        System.arraycopy(z.data, i * z.numCols + first, in, 4 * i, columns);
      }
      Arrays.fill(out, 0);
      addLaplacianOfFour(in, out);
      for (int i = 0; i < z.numRows; i++) {
        System.arraycopy(out, 4 * i, product.data, i * z.numCols + first, columns);
      }
    }
    return product;
  }

  /** Edges that follow each other from one node, as they mostly do, read and write it only once. */
  private void addLaplacianOfFour(double[] in, double[] out) {
    int[] from = edges.from();
    int[] to = edges.to();
    for (int e = 0; e < weights.length; ) {
      int node = from[e];
      int i = 4 * node;
      double a = in[i];
      double b = in[i + 1];
      double c = in[i + 2];
      double d = in[i + 3];
      double sumA = 0;
      double sumB = 0;
      double sumC = 0;
      double sumD = 0;
      do {
        int j = 4 * to[e];
        double pullA = weights[e] * (a - in[j]);
        double pullB = weights[e] * (b - in[j + 1]);
        double pullC = weights[e] * (c - in[j + 2]);
        double pullD = weights[e] * (d - in[j + 3]);
        out[j] -= pullA;
        out[j + 1] -= pullB;
        out[j + 2] -= pullC;
        out[j + 3] -= pullD;
        sumA += pullA;
        sumB += pullB;
        sumC += pullC;
        sumD += pullD;
        e++;
      } while (e < weights.length && from[e] == node);
      out[i] += sumA;
      out[i + 1] += sumB;
      out[i + 2] += sumC;
      out[i + 3] += sumD;
    }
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
