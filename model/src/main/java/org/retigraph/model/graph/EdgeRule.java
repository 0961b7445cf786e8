package org.retigraph.model.graph;

/** How a graph's edges are chosen. */
public enum EdgeRule {
  /** The learner's own choice, whose cost grows in proportion to the nodes. */
  AUTO,
  /** Every pair. */
  COMPLETE,
  /** Algorithms 1 and 3. */
  RANDOM,
  /** Algorithms 2 and 4: the nearest in time. */
  TIME,
  /** The nearest under the learned metric. */
  NEAREST
}
