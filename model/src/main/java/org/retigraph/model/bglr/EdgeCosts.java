package org.retigraph.model.bglr;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Related;
import org.retigraph.model.data.Rows;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.graph.WeightedEdges;

/**
 * The costs c of Equation 62: the expected {@code (y_i - y_j)^2} of labels from -1 to 1, which for
 * firing and silence is 4 times the chance that an edge's ends differ. Related targets add their
 * own costs, so that one metric has to serve them all.
 */
final class EdgeCosts {
  /** A graph this small costs next to nothing, so there is no reason to make it smaller. */
  private static final int CHEAP_EDGES = 30_000;

  private static final int MEAN_DEGREE = 20;

  private EdgeCosts() {}

  /** The target itself first. */
  private static List<Related> tasks(Examples examples) {
    return Stream.concat(
            Stream.of(new Related(examples.labels(), 1)),
            examples.related().stream().filter(task -> task.labels().vary()))
        .toList();
  }

  /** The given edges, less those that cost nothing. */
  static WeightedEdges on(Edges edges, Examples examples) {
    double[] costs = new double[edges.count()];
    for (Related task : tasks(examples)) {
      // A cell that fires more often does not get more say for that.
      double factor = task.weight() * variance(examples.labels()) / variance(task.labels());
      for (int e = 0; e < costs.length; e++) {
        costs[e] += factor * cost(task.labels(), edges.from()[e], edges.to()[e]);
      }
    }
    return new WeightedEdges(
        edges.filter(e -> costs[e] > 0), Arrays.stream(costs).filter(cost -> cost > 0).toArray());
  }

  private static double variance(Labels labels) {
    return labels.mean() * (1 - labels.mean());
  }

  private static double cost(Labels labels, int i, int j) {
    double p = labels.share(i);
    double q = labels.share(j);
    return labels.graded() ? 4 * (p - q) * (p - q) : 4 * (p * (1 - q) + q * (1 - p));
  }

  /**
   * The complete graph while that is cheap. Beyond that, random edges with one end drawn in
   * proportion to p and the other to 1 - p, each of cost 4: in expectation that is the complete
   * graph, scaled down. A graded signal has no classes to draw from, so its edges are uniform.
   */
  static WeightedEdges automatic(
      Examples examples, Optional<Integer> degree, SplittableRandom random) {
    long nodes = examples.count();
    long budget =
        degree
            .map(d -> Math.max(1, nodes * d / 2))
            .orElse(Math.max(CHEAP_EDGES, nodes * MEAN_DEGREE / 2));
    if (nodes * (nodes - 1) / 2 <= budget) {
      return on(Graphs.complete(examples.count()), examples);
    }
    Graphs.requireFew(budget);
    if (examples.labels().graded()) {
      return on(
          Graphs.random(Partners.any(examples.count()), (int) (2 * budget / nodes), random),
          examples);
    }
    List<Related> tasks = tasks(examples);
    double total = tasks.stream().mapToDouble(Related::weight).sum();
    IntStream.Builder firing = IntStream.builder();
    IntStream.Builder silent = IntStream.builder();
    for (Related task : tasks) {
      int count = (int) (budget * task.weight() / total);
      double[] shares = task.labels().shares();
      Arrays.stream(spread(shares, count, random)).forEach(firing);
      Arrays.stream(
              Rows.shuffled(
                  spread(Arrays.stream(shares).map(p -> 1 - p).toArray(), count, random), random))
          .forEach(silent);
    }
    Edges drawn = new Edges(firing.build().toArray(), silent.build().toArray());
    Edges edges = drawn.filter(e -> drawn.from()[e] != drawn.to()[e]);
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
