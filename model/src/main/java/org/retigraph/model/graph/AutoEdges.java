package org.retigraph.model.graph;

import java.util.SplittableRandom;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.plugin.AbstractProvider;

/**
 * Leaves the training graph to the learner, since B-GLR needs edges between the classes and GLMNN
 * edges within them too. Validation nodes are joined by time.
 */
public final class AutoEdges extends AbstractProvider implements EdgeRule {
  public AutoEdges() {
    super("auto", "the learner's own graph, whose cost grows in proportion to the frames");
  }

  @Override
  public Edges join(Nodes nodes, Partners partners, int degree, SplittableRandom random) {
    return Graphs.byTime(partners, nodes.times(), degree);
  }
}
