package org.retigraph.model.baseline.knn;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.Distances;
import org.retigraph.model.metric.Pool;

/**
 * Training nodes that vote by Euclidean distance. The k nearest weigh {@code 1 - d / D}, with d
 * their squared distance and D that of the next one, so scores seldom tie and have no unit.
 *
 * @param points centred on {@code origin}, one row for each node
 */
record Neighbours(DMatrixRMaj points, double[] origin, ClassWeights weights) {
  /** Distances that differ by less than this fraction are equal but for rounding. */
  private static final double TIE = 1e-9;

  static Neighbours of(Examples examples, int most) {
    Pool pool = Pool.weighted(examples, most);
    Vectors kept = examples.vectors().select(pool.rows());
    double[] origin = Moments.of(kept).mean();
    return new Neighbours(Moments.centred(kept, origin).toMatrix(), origin, pool.weights());
  }

  static Neighbours restore(State state) {
    DMatrixRMaj points = state.finite().matrix("points");
    ClassWeights weights =
        new ClassWeights(
            state.vector("firing", points.numRows), state.vector("silent", points.numRows));
    State.require(
        points.numRows > 0
            && IntStream.range(0, points.numRows)
                .mapToDouble(weights::target)
                .allMatch(probability -> probability >= 0 && probability <= 1)
            && IntStream.range(0, points.numRows).allMatch(node -> weights.total(node) > 0),
        "there are no neighbours, or one has no weight");
    return new Neighbours(points, state.vector("origin", points.numCols), weights);
  }

  State state() {
    return State.EMPTY
        .with("points", points)
        .with("origin", origin)
        .with("firing", weights.firing())
        .with("silent", weights.silent());
  }

  /** For each k, every query's score. The distances are found once for all of them. */
  double[][] scores(Vectors queries, List<Integer> ks) {
    double[][] scores = new double[ks.size()][queries.count()];
    Moments.centred(queries, origin)
        .forEachBlock(
            (block, first) ->
                Distances.forEachRow(
                    block,
                    points,
                    (distances, i) -> {
                      Arrays.setAll(distances, j -> Math.max(0, distances[j]));
                      double[] sorted = distances.clone();
                      Arrays.sort(sorted);
                      for (int c = 0; c < scores.length; c++) {
                        double cutoff = sorted[Math.min(ks.get(c), sorted.length - 1)];
                        scores[c][first + i] = vote(distances, cutoff);
                      }
                    }));
    return scores;
  }

  /**
   * Nodes at exactly the cutoff distance get a tiny, equal weight, so they decide only if no node
   * is nearer.
   */
  private double vote(double[] distances, double cutoff) {
    double firing = 0;
    double silent = 0;
    for (int j = 0; j < distances.length; j++) {
      if (distances[j] <= cutoff * (1 + TIE)) {
        double weight = cutoff > 0 ? Math.max(TIE, 1 - distances[j] / cutoff) : 1;
        firing += weight * weights.firing()[j];
        silent += weight * weights.silent()[j];
      }
    }
    return ClassWeights.contrast(firing, silent);
  }
}
