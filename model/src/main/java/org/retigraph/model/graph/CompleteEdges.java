package org.retigraph.model.graph;

import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.plugin.AbstractProvider;

/** Joins every pair, and lets every training node vote. It takes no notice of degrees. */
public final class CompleteEdges extends AbstractProvider implements EdgeRule {
  public CompleteEdges() {
    super("complete", "every pair of frames");
  }

  @Override
  public Edges join(Nodes nodes, Partners partners, int degree, SplittableRandom random) {
    return Graphs.complete(nodes.count());
  }

  @Override
  public boolean usesTime() {
    return false;
  }

  @Override
  public Optional<Integer> crossDegree(GraphSettings graph) {
    return Optional.empty();
  }

  @Override
  public int poolSize(GraphSettings graph) {
    return Integer.MAX_VALUE;
  }
}
