package org.retigraph.model.graph;

import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;

/** Joins every pair, and lets every training node vote. It takes no notice of degrees. */
public record CompleteEdges() implements EdgeRule {
  @Override
  public String name() {
    return "complete";
  }

  @Override
  public String description() {
    return "every pair of frames";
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
