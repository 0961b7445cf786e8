package org.retigraph.model.data;

/**
 * Another target's labels on the same nodes, for learners that can share a metric between targets.
 *
 * @param weight its say in the metric, where the target's own is 1
 */
public record Related(Labels labels, double weight) {
  public Related {
    if (!(weight > 0)) {
      throw new IllegalArgumentException("a related target's weight must be above 0");
    }
  }

  public Related select(int[] rows) {
    return new Related(labels.select(rows), weight);
  }
}
