package org.retigraph.model.graph;

import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;

/** Algorithms 1 and 3: neighbours and voters are drawn at random. */
public record RandomEdges() implements EdgeRule {
  @Override
  public String name() {
    return "random";
  }

  @Override
  public String description() {
    return "frames drawn at random (Algorithms 1 and 3)";
  }

  @Override
  public Edges join(Nodes nodes, Partners partners, int degree, SplittableRandom random) {
    return Graphs.random(partners, degree, random);
  }

  @Override
  public boolean usesTime() {
    return false;
  }

  @Override
  public Optional<Integer> crossDegree(GraphSettings graph) {
    return graph.dvtOrThesis();
  }
}
