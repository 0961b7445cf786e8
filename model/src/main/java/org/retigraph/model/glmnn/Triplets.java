package org.retigraph.model.glmnn;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Labels;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Dense;

/**
 * The triplets (i, j, l) of Equation 63: a node i, a neighbour j with the same label, and a
 * neighbour l with the other label. Each end of a same-label edge serves as i.
 *
 * @param like for each edge, 1 if its ends have the same label and otherwise 0
 * @param near for each triplet, the index of its same-label edge (i, j)
 * @param far for each triplet, the index of its different-label edge (i, l)
 */
record Triplets(Edges edges, double[] like, int[] near, int[] far) {
  private static final long MOST = 20_000_000;

  static Triplets of(Edges edges, Labels labels) {
    double[] like = new double[edges.count()];
    Arrays.setAll(
        like, e -> labels.positive(edges.from()[e]) == labels.positive(edges.to()[e]) ? 1 : 0);
    int[][] incident = edges.incident(labels.count());
    int[][] likeAt = only(incident, e -> like[e] > 0);
    int[][] unlikeAt = only(incident, e -> like[e] == 0);
    long count =
        IntStream.range(0, labels.count())
            .mapToLong(node -> (long) likeAt[node].length * unlikeAt[node].length)
            .sum();
    if (count > MOST) {
      throw new DataException(
          "The graph has "
              + count
              + " triplets; the limit is "
              + MOST
              + ". Use graph.edges=auto, or lower graph.dt.");
    }
    int[] near = new int[(int) count];
    int[] far = new int[near.length];
    int at = 0;
    for (int node = 0; node < labels.count(); node++) {
      for (int edge : likeAt[node]) {
        Arrays.fill(near, at, at + unlikeAt[node].length, edge);
        System.arraycopy(unlikeAt[node], 0, far, at, unlikeAt[node].length);
        at += unlikeAt[node].length;
      }
    }
    return new Triplets(edges, like, near, far);
  }

  private static int[][] only(int[][] incident, IntPredicate wanted) {
    return Arrays.stream(incident)
        .map(own -> Arrays.stream(own).filter(wanted).toArray())
        .toArray(int[][]::new);
  }

  int count() {
    return near.length;
  }

  /**
   * Edge weights whose scatter is V, the sum over same-label edges of {@code F_ij = (f_i - f_j)(f_i
   * - f_j)'}.
   */
  WeightedEdges pull() {
    return new WeightedEdges(edges, like);
  }

  /** Edge weights whose scatter is H, the sum of {@code u (F_il - F_ij)} over triplets. */
  WeightedEdges push(double[] u) {
    double[] weights = new double[edges.count()];
    for (int t = 0; t < u.length; t++) {
      weights[near[t]] -= u[t];
      weights[far[t]] += u[t];
    }
    return new WeightedEdges(edges, weights);
  }

  /** Edge weights whose scatter is {@code H - V}, the negative gradient of the loss in M. */
  WeightedEdges netPush(double[] u) {
    WeightedEdges net = push(u);
    Dense.addScaled(net.weights(), -1, like);
    return net;
  }
}
