package org.retigraph.model.graph;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;

/** Algorithms 2 and 4: neighbours and voters are the nearest in time. */
public record TimeEdges() implements EdgeRule {
  @Override
  public String name() {
    return "time";
  }

  @Override
  public String description() {
    return "the frames nearest in time (Algorithms 2 and 4)";
  }

  @Override
  public Edges join(Nodes nodes, Partners partners, int degree, SplittableRandom random) {
    return Graphs.byTime(partners, nodes.times(), degree);
  }

  @Override
  public Optional<Integer> crossDegree(GraphSettings graph) {
    return graph.dvtOrThesis();
  }

  @Override
  public IntFunction<int[]> voters(
      Nodes candidates, Nodes queries, int count, SplittableRandom random) {
    TimeNeighbours search = new TimeNeighbours(Rows.all(candidates.count()), candidates.times());
    return query -> search.nearest(queries.times()[query], count);
  }
}
