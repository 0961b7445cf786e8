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
 * The costs c of Equation 62. With labels y from -1 to 1, an edge's cost is the expected {@code
 * (y_i - y_j)^2}. For firing and silence, that is 4 times the probability that one end fires and
 * the other does not. Related targets add their own costs, so that one metric has to serve them
 * all.
 */
final class EdgeCosts {
  /** A graph this small costs next to nothing, so there is no reason to make it smaller. */
  private static final int CHEAP_EDGES = 30_000;

  private static final int MEAN_DEGREE = 20;

  private EdgeCosts() {}

  /** The target itself, then the related targets whose labels vary. */
  private static List<Related> targets(Examples examples) {
    return Stream.concat(
            Stream.of(new Related(examples.labels(), 1)),
            examples.related().stream().filter(target -> target.labels().vary()))
        .toList();
  }

  /** The given edges with their costs, leaving out those that cost nothing. */
  static WeightedEdges on(Edges edges, Examples examples) {
    double[] costs = new double[edges.count()];
    for (Related target : targets(examples)) {
      // Dividing by the variance keeps a cell that fires often from outweighing the others.
      double factor = target.weight() * variance(examples.labels()) / variance(target.labels());
      for (int e = 0; e < costs.length; e++) {
        costs[e] += factor * cost(target.labels(), edges.from()[e], edges.to()[e]);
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
   * Builds the default graph, which is complete if that is cheap. Otherwise its edges are random
   * and cost 4 each, with one end drawn in proportion to the firing probability p and the other to
   * 1 - p. In expectation that is the complete graph, scaled down. A graded signal has no classes
   * to draw from, so its edges are drawn uniformly.
   *
   * @param inSubspace whether the metric has so few entries that a small graph fixes them well
   */
  static WeightedEdges automatic(
      Examples examples, Optional<Integer> degree, boolean inSubspace, SplittableRandom random) {
    long nodes = examples.count();
    long budget =
        degree
            .map(d -> Math.max(1, nodes * d / 2))
            .orElse(inSubspace ? CHEAP_EDGES : Math.max(CHEAP_EDGES, nodes * MEAN_DEGREE / 2));
    if (nodes * (nodes - 1) / 2 <= budget) {
      return on(Graphs.complete(examples.count()), examples);
    }
    Graphs.requireFew(budget);
    if (examples.labels().graded()) {
      return on(
          Graphs.random(Partners.any(examples.count()), (int) (2 * budget / nodes), random),
          examples);
    }
    List<Related> targets = targets(examples);
    double total = targets.stream().mapToDouble(Related::weight).sum();
    IntStream.Builder firing = IntStream.builder();
    IntStream.Builder silent = IntStream.builder();
    for (Related target : targets) {
      int count = (int) (budget * target.weight() / total);
      double[] probabilities = target.labels().shares();
      Arrays.stream(systematicSample(probabilities, count, random)).forEach(firing);
      Arrays.stream(
              Rows.shuffled(
                  systematicSample(
                      Arrays.stream(probabilities).map(p -> 1 - p).toArray(), count, random),
                  random))
          .forEach(silent);
    }
    Edges drawn = new Edges(firing.build().toArray(), silent.build().toArray());
    Edges edges = drawn.filter(e -> drawn.from()[e] != drawn.to()[e]);
    return new WeightedEdges(edges, DoubleStream.generate(() -> 4).limit(edges.count()).toArray());
  }

  /**
   * Draws nodes in proportion to their weights, each within one of its expected number of times.
   */
  private static int[] systematicSample(double[] weights, int count, SplittableRandom random) {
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
