package org.retigraph.model.graph;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.plugin.Provider;

/**
 * The stage that builds graphs: it says which frames are joined. Users choose one with {@code
 * graph.edges}. A rule needs only {@link #join}; the other methods change who votes on a new frame.
 */
public interface EdgeRule extends Provider {
  /**
   * Joins some nodes among themselves: the training nodes of each fit, and with {@code graph.dv}
   * the validation nodes too. Edges between nodes that are not partners are dropped afterwards.
   *
   * @param degree the number of neighbours that the user asked for, D_t or D_v
   * @param random the only source of randomness that a rule may use
   */
  Edges join(Nodes nodes, Partners partners, int degree, SplittableRandom random);

  /**
   * Whether training nodes must be given as the metric sees them. A first metric is then learned on
   * the learner's own graph. Validation nodes are always given that way.
   */
  default boolean needsMetric() {
    return false;
  }

  /** Whether {@link #join} may look at the nodes' times, which still images do not have. */
  default boolean usesTime() {
    return true;
  }

  /** D_vt, the training nodes that vote on each new node; empty if a whole pool votes. */
  default Optional<Integer> crossDegree(GraphSettings graph) {
    return graph.dvt();
  }

  /** The most training nodes in that pool. */
  default int poolSize(GraphSettings graph) {
    return graph.pool();
  }

  /**
   * With a cross degree, chooses the voters of one class: by default at random (Algorithm 3).
   *
   * @return for a query's row, the rows of {@code count} different candidates
   */
  default IntFunction<int[]> voters(
      Nodes candidates, Nodes queries, int count, SplittableRandom random) {
    return query -> random.ints(0, candidates.count()).distinct().limit(count).toArray();
  }
}
