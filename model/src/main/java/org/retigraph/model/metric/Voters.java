package org.retigraph.model.metric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.graph.Vote;
import org.retigraph.model.linalg.Dense;

/**
 * Training nodes as the metric sees them.
 *
 * @param points one row for each node; squared distances between rows are the metric's d
 */
record Voters(DMatrixRMaj points, double[] times, ClassWeights weights) {
  Voters {
    State.require(
        points.numRows > 1 && points.numRows == times.length && times.length == weights.count(),
        "the voters' arrays differ in length");
  }

  /** Each query's vote under the graph's rule for edges to training nodes. */
  List<Vote> votes(
      DMatrixRMaj queries, double[] queryTimes, GraphSettings graph, SplittableRandom random) {
    if (graph.crossDegree().isEmpty()) {
      return Vote.ofAll(queries, points, weights, 1).get(0);
    }
    List<Vote> votes = new ArrayList<>();
    IntFunction<int[]> neighbours = neighbours(queries, queryTimes, graph, random);
    for (int query = 0; query < queries.numRows; query++) {
      int[] chosen = neighbours.apply(query);
      votes.add(
          Vote.of(
              distances(queries, query, chosen),
              new ClassWeights(
                  Rows.pick(weights.firing(), chosen), Rows.pick(weights.silent(), chosen))));
    }
    return votes;
  }

  /** Algorithms 3 and 4. If one class has too few nodes, the other gives no more than it does. */
  private IntFunction<int[]> neighbours(
      DMatrixRMaj queries, double[] queryTimes, GraphSettings graph, SplittableRandom random) {
    Labels labels = new Labels(weights.firing());
    int[] firing = labels.nodes(true);
    int[] silent = labels.nodes(false);
    int degree = graph.crossDegree().orElseThrow();
    int smaller = Math.min(firing.length, silent.length);
    Nodes asking = new Nodes(Vectors.of(queries), queryTimes);
    IntFunction<int[]> up = within(firing, Math.min(smaller, degree / 2), asking, graph, random);
    IntFunction<int[]> down =
        within(silent, Math.min(smaller, (degree + 1) / 2), asking, graph, random);
    return query -> Rows.merged(up.apply(query), down.apply(query));
  }

  private IntFunction<int[]> within(
      int[] members, int count, Nodes queries, GraphSettings graph, SplittableRandom random) {
    Nodes candidates = new Nodes(Vectors.of(points), times).select(members);
    IntFunction<int[]> chosen = graph.edges().voters(candidates, queries, count, random);
    return query -> Rows.pick(members, chosen.apply(query));
  }

  private double[] distances(DMatrixRMaj queries, int query, int[] nodes) {
    return Arrays.stream(nodes)
        .mapToDouble(node -> Dense.squaredDistance(queries, query, points, node))
        .toArray();
  }
}
