package org.retigraph.model.glmnn;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;

/** Equation 63 plus the trace term, written as it is printed. */
final class PlainObjective {
  private PlainObjective() {}

  static double of(Examples examples, DMatrixRMaj b, GlmnnSettings settings) {
    DMatrixRMaj features = examples.vectors().toMatrix();
    Edges edges = examples.edges().orElseThrow();
    Labels labels = examples.labels();
    double sum = settings.mu().orElseThrow() * Arrays.stream(b.data).map(x -> x * x).sum();
    for (int i = 0; i < examples.count(); i++) {
      for (int j : neighbours(edges, i)) {
        if (labels.positive(i) != labels.positive(j)) {
          continue;
        }
        double near = distance(features, b, i, j);
        sum += near / 2;
        for (int l : neighbours(edges, i)) {
          if (labels.positive(l) != labels.positive(i)) {
            sum +=
                settings.rho() * Math.max(0, near + settings.gamma() - distance(features, b, i, l));
          }
        }
      }
    }
    return sum;
  }

  static int[] neighbours(Edges edges, int node) {
    return IntStream.range(0, edges.count())
        .filter(e -> edges.from()[e] == node || edges.to()[e] == node)
        .map(e -> edges.from()[e] + edges.to()[e] - node)
        .toArray();
  }

  private static double distance(DMatrixRMaj features, DMatrixRMaj b, int i, int j) {
    double sum = 0;
    for (int row = 0; row < b.numRows; row++) {
      double along = 0;
      for (int c = 0; c < b.numCols; c++) {
        along += b.get(row, c) * (features.get(i, c) - features.get(j, c));
      }
      sum += along * along;
    }
    return sum;
  }
}
