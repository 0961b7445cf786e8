package org.retigraph.model.data;

import java.util.Arrays;

/** Each node's weight as an example of firing and as one of silence. */
public record ClassWeights(double[] firing, double[] silent) {
  public ClassWeights {
    if (firing.length != silent.length) {
      throw new IllegalArgumentException("each node needs both weights");
    }
  }

  /** Weights that sum to the count; if balanced, each class has half of that. */
  public static ClassWeights of(Labels labels, boolean balanced) {
    double up = balanced ? 0.5 / labels.mean() : 1;
    double down = balanced ? 0.5 / (1 - labels.mean()) : 1;
    double[] shares = labels.shares();
    return new ClassWeights(
        Arrays.stream(shares).map(p -> p * up).toArray(),
        Arrays.stream(shares).map(p -> (1 - p) * down).toArray());
  }

  public int count() {
    return firing.length;
  }

  public double total(int node) {
    return firing[node] + silent[node];
  }

  /** The share of a node's weight that stands for firing. */
  public double target(int node) {
    return firing[node] / total(node);
  }

  /** The summed weights of the nodes with each distinct score, from the lowest score up. */
  public ClassWeights byScore(double[] scores) {
    int[] order = Rows.sortedBy(scores);
    double[] up = new double[order.length];
    double[] down = new double[order.length];
    int levels = 0;
    for (int at = 0; at < order.length; at++) {
      if (at == 0 || scores[order[at]] != scores[order[at - 1]]) {
        levels++;
      }
      up[levels - 1] += firing[order[at]];
      down[levels - 1] += silent[order[at]];
    }
    return new ClassWeights(Arrays.copyOf(up, levels), Arrays.copyOf(down, levels));
  }

  /** {@code (A - B) / (A + B)}, with rounding noise removed so that a tie is exactly 0. */
  public static double contrast(double firing, double silent) {
    double score = (firing - silent) / (firing + silent);
    return Math.abs(score) > 1e-11 ? score : 0;
  }
}
