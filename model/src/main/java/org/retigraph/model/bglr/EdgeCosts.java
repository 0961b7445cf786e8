package org.retigraph.model.bglr;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.graph.WeightedEdges;

/** The costs c of Equation 62: 4 times the chance that an edge's ends have different labels. */
final class EdgeCosts {
  /** A graph this small costs next to nothing, so there is no reason to make it smaller. */
  private static final int CHEAP_EDGES = 30_000;

  private static final int MEAN_DEGREE = 20;

  private EdgeCosts() {}

  /** The given edges, less those that cost nothing. */
  static WeightedEdges on(Edges edges, Labels labels) {
    Edges kept = edges.filter(e -> cost(labels, edges.from()[e], edges.to()[e]) > 0);
    return new WeightedEdges(
        kept,
        IntStream.range(0, kept.count())
            .mapToDouble(e -> cost(labels, kept.from()[e], kept.to()[e]))
            .toArray());
  }

  private static double cost(Labels labels, int i, int j) {
    double p = labels.share(i);
    double q = labels.share(j);
    return 4 * (p * (1 - q) + q * (1 - p));
  }

  /**
   * The complete graph while that is cheap. Beyond that, random edges with one end drawn in
   * proportion to p and the other to 1 - p, each of cost 4: in expectation that is the complete
   * graph, scaled down.
   */
  static WeightedEdges automatic(Labels labels, Optional<Integer> degree, SplittableRandom random) {
    long nodes = labels.count();
    long budget =
        degree
            .map(d -> Math.max(1, nodes * d / 2))
            .orElse(Math.max(CHEAP_EDGES, nodes * MEAN_DEGREE / 2));
    if (nodes * (nodes - 1) / 2 <= budget) {
      return on(Graphs.complete(labels.count()), labels);
    }
    Graphs.requireFew(budget);
    double[] shares = labels.shares();
    int[] from = spread(shares, (int) budget, random);
    int[] to =
        Rows.shuffled(
            spread(Arrays.stream(shares).map(p -> 1 - p).toArray(), (int) budget, random), random);
    Edges edges = new Edges(from, to).filter(e -> from[e] != to[e]);
    return new WeightedEdges(edges, DoubleStream.generate(() -> 4).limit(edges.count()).toArray());
  }

  /** Systematic sampling: each node occurs within one of its expected number of times. */
  private static int[] spread(double[] weights, int count, SplittableRandom random) {
    double step = Arrays.stream(weights).sum() / count;
    double offset = random.nextDouble();
    int[] nodes = new int[count];
    int node = 0;
    double reached = weights[0];
    for (int k = 0; k < count; k++) {
      while (reached <= (k + offset) * step && node < weights.length - 1) {
        reached += weights[++node];
      }
      nodes[k] = node;
    }
    return nodes;
  }
}
