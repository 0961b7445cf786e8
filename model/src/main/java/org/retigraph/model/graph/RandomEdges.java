package org.retigraph.model.graph;

import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.plugin.AbstractProvider;

/** Algorithms 1 and 3: neighbours and voters are drawn at random. */
public final class RandomEdges extends AbstractProvider implements EdgeRule {
  public RandomEdges() {
    super("random", "frames drawn at random (Algorithms 1 and 3)");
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
