package org.retigraph.model.data;

import java.util.List;
import java.util.Optional;

/**
 * What a model is trained on.
 *
 * @param balanced whether firing and silence weigh the same in total, however rare one of them is
 * @param edges the training graph, if the caller brings one
 * @param related targets that share the metric; only graph models look at them
 * @param shared for the fits of other labels on these same nodes
 */
public record Examples(
    Nodes nodes,
    Labels labels,
    boolean balanced,
    Optional<Edges> edges,
    List<Related> related,
    SharedWork shared) {
  public Examples {
    related = List.copyOf(related);
    if (nodes.count() != labels.count()) {
      throw new IllegalArgumentException(
          nodes.count() + " nodes, but " + labels.count() + " labels");
    }
  }

  public Examples(Nodes nodes, Labels labels, boolean balanced, Optional<Edges> edges) {
    this(nodes, labels, balanced, edges, List.of(), new SharedWork());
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
    return new Examples(nodes, labels, balanced, Optional.of(graph), related, shared);
  }

  /** The same nodes with other features. */
  public Examples withVectors(Vectors vectors) {
    return new Examples(
        new Nodes(vectors, nodes.times()), labels, balanced, edges, related, new SharedWork());
  }

  public Examples select(int[] rows) {
    return new Examples(
        nodes.select(rows),
        labels.select(rows),
        balanced,
        edges.map(graph -> graph.among(rows, count())),
        related.stream().map(task -> task.select(rows)).toList(),
        new SharedWork());
  }

  /** As {@link ClassWeights#of}. */
  public ClassWeights weights() {
    return ClassWeights.of(labels, balanced);
  }
}
