package org.retigraph.model.glmnn;

import java.util.SplittableRandom;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.graph.Graphs;

/**
 * A random graph in which every node has neighbours of both labels, and so is the first node of
 * some triplets.
 *
 * <p>The nodes of each class are joined in random cycles, and the edges between the classes are
 * spread evenly over the nodes of each. Nodes of a rare class thus have more than the mean degree.
 * Both classes start the same number of triplets, and that number is proportional to the nodes.
 */
final class MixedGraph {
  /**
   * A cycle gives each node two same-label edges. Most of the degree is left for edges between the
   * classes: with too few of those, the pull of same-label edges outweighs the hinge loss, and the
   * optimum is M = 0.
   */
  private static final int DEGREE_PER_CYCLE = 10;

  private MixedGraph() {}

  /** The mean degree is at most {@code degree}, unless that is too few to reach every node. */
  static Edges of(Labels labels, int degree, SplittableRandom random) {
    int reachable = Math.min(degree, 2 * labels.count());
    Graphs.requireFew((long) labels.count() * reachable / 2);
    int[] firing = labels.nodes(true);
    int[] silent = labels.nodes(false);
    int cycles = Math.max(1, reachable / DEGREE_PER_CYCLE);
    Edges.Builder edges = new Edges.Builder();
    for (int cycle = 0; cycle < cycles; cycle++) {
      addCycle(Rows.shuffled(firing, random), edges);
      addCycle(Rows.shuffled(silent, random), edges);
    }
    int unlike =
        Math.max(
            Math.max(firing.length, silent.length), labels.count() * (reachable - 2 * cycles) / 2);
    int[] from = drawEvenly(firing, unlike, random);
    int[] to = drawEvenly(silent, unlike, random);
    for (int e = 0; e < unlike; e++) {
      edges.add(from[e], to[e]);
    }
    return edges.build();
  }

  private static void addCycle(int[] cycle, Edges.Builder edges) {
    for (int i = 0; i < cycle.length && cycle.length > 1; i++) {
      edges.add(cycle[i], cycle[(i + 1) % cycle.length]);
    }
  }

  /** Goes through the members again and again, in a new order each time. */
  private static int[] drawEvenly(int[] members, int count, SplittableRandom random) {
    int[] drawn = new int[count];
    for (int at = 0; at < count; at += members.length) {
      System.arraycopy(
          Rows.shuffled(members, random), 0, drawn, at, Math.min(members.length, count - at));
    }
    return drawn;
  }
}
