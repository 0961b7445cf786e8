package org.retigraph.model.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.ConjugateGradients;

/**
 * Equation 85 with edges among the validation nodes: each score is the weighted mean of its node's
 * vote and its neighbours' scores.
 *
 * <p>Real weights span far more than a double can, and conjugate gradients would not notice the
 * lightest rows. So nodes are sorted into bands of similar total weight, each band is solved in its
 * own scale with the others held still, and this repeats until no score moves.
 */
public final class Propagation {
  /** The widest band, as a difference of logarithms. */
  private static final double BAND = 16;

  /** A vote keeps at least this share of its node's weight, so that L22 is never singular. */
  private static final double LEAST_VOTE = 1e-8;

  private static final double TOLERANCE = 1e-12;
  private static final int MOST_SWEEPS = 100;

  private Propagation() {}

  /** The scores, given each node's vote and the squared length of each edge between them. */
  public static double[] scores(List<Vote> votes, Edges edges, double[] distances) {
    double[] logDegree = votes.stream().mapToDouble(Vote::logWeight).toArray();
    List<List<Link>> links =
        Stream.<List<Link>>generate(ArrayList::new).limit(votes.size()).toList();
    for (int e = 0; e < edges.count(); e++) {
      links.get(edges.from()[e]).add(new Link(edges.to()[e], distances[e]));
      links.get(edges.to()[e]).add(new Link(edges.from()[e], distances[e]));
      logDegree[edges.from()[e]] = Math.max(logDegree[edges.from()[e]], -distances[e]);
      logDegree[edges.to()[e]] = Math.max(logDegree[edges.to()[e]], -distances[e]);
    }
    double[] scores = votes.stream().mapToDouble(Vote::score).toArray();
    List<int[]> bands = bands(logDegree);
    double moved = 1;
    for (int sweep = 0; sweep < MOST_SWEEPS && moved > 1e3 * TOLERANCE; sweep++) {
      moved = 0;
      for (int[] band : bands) {
        moved = Math.max(moved, solve(band, votes, links, logDegree, scores));
      }
    }
    return Arrays.stream(scores).map(score -> Math.max(-1, Math.min(1, score))).toArray();
  }

  private record Link(int neighbour, double distance) {}

  /** Heaviest first. Cuts fall in the widest gaps, which strong edges are least likely to cross. */
  private static List<int[]> bands(double[] logDegree) {
    double[] depth = Arrays.stream(logDegree).map(value -> -value).toArray();
    int[] order = Rows.sortedBy(depth);
    double[] sorted = Rows.pick(depth, order);
    List<int[]> bands = new ArrayList<>();
    for (int from = 0; from < order.length; ) {
      int cut = from + 1;
      double widest = -1;
      for (int to = from + 1; to <= order.length && sorted[to - 1] - sorted[from] <= BAND; to++) {
        double gap = to == order.length ? Double.POSITIVE_INFINITY : sorted[to] - sorted[to - 1];
        if (gap >= widest) {
          widest = gap;
          cut = to;
        }
      }
      bands.add(Arrays.copyOfRange(order, from, cut));
      from = cut;
    }
    return bands;
  }

  /** Updates one band's scores and returns the largest change. */
  private static double solve(
      int[] band, List<Vote> votes, List<List<Link>> links, double[] logDegree, double[] scores) {
    Map<Integer, Integer> place = new HashMap<>();
    Arrays.stream(band).forEach(node -> place.put(node, place.size()));
    double unit = logDegree[band[0]];
    double[] anchor = new double[band.length];
    double[] pull = new double[band.length];
    IntStream.Builder from = IntStream.builder();
    IntStream.Builder to = IntStream.builder();
    DoubleStream.Builder weights = DoubleStream.builder();
    for (int i = 0; i < band.length; i++) {
      Vote vote = votes.get(band[i]);
      anchor[i] =
          Math.max(
              Math.exp(vote.logWeight() - unit), LEAST_VOTE * Math.exp(logDegree[band[i]] - unit));
      pull[i] = anchor[i] * vote.score();
      for (Link link : links.get(band[i])) {
        double weight = Math.exp(-link.distance() - unit);
        Integer j = place.get(link.neighbour());
        if (j == null) {
          anchor[i] += weight;
          pull[i] += weight * scores[link.neighbour()];
        } else if (j > i) {
          from.add(i);
          to.add(j);
          weights.add(weight);
        }
      }
    }
    WeightedEdges inside =
        new WeightedEdges(
            new Edges(from.build().toArray(), to.build().toArray()), weights.build().toArray());
    double[] solution = Rows.pick(scores, band);
    ConjugateGradients.solve(inside.laplacianPlus(anchor), pull, solution, TOLERANCE);
    double moved = 0;
    for (int i = 0; i < band.length; i++) {
      moved = Math.max(moved, Math.abs(solution[i] - scores[band[i]]));
      scores[band[i]] = solution[i];
    }
    return moved;
  }
}
