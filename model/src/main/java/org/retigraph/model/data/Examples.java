package org.retigraph.model.data;

import java.util.Optional;

/**
 * What a model is trained on.
 *
 * @param balanced whether firing and silence weigh the same in total, however rare one of them is
 * @param edges the training graph, if the caller brings one
 */
public record Examples(Nodes nodes, Labels labels, boolean balanced, Optional<Edges> edges) {
  public Examples {
    if (nodes.count() != labels.count()) {
      throw new IllegalArgumentException(
          nodes.count() + " nodes, but " + labels.count() + " labels");
    }
  }

  /** Examples balanced by weight, with no graph of their own. */
  public static Examples of(Nodes nodes, Labels labels) {
    return new Examples(nodes, labels, true, Optional.empty());
  }

  public int count() {
    return nodes.count();
  }

  public Vectors vectors() {
    return nodes.vectors();
  }

  public Examples withEdges(Edges graph) {
    return new Examples(nodes, labels, balanced, Optional.of(graph));
  }

  public Examples select(int[] rows) {
    return new Examples(
        nodes.select(rows),
        labels.select(rows),
        balanced,
        edges.map(graph -> graph.among(rows, count())));
  }

  /** As {@link ClassWeights#of}. */
  public ClassWeights weights() {
    return ClassWeights.of(labels, balanced);
  }
}
