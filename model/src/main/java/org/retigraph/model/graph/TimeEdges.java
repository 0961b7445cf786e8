package org.retigraph.model.graph;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.plugin.AbstractProvider;

/** Algorithms 2 and 4: neighbours and voters are the nearest in time. */
public final class TimeEdges extends AbstractProvider implements EdgeRule {
  public TimeEdges() {
    super("time", "the frames nearest in time (Algorithms 2 and 4)");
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
    int[] order = Rows.sortedBy(candidates.times());
    double[] times = Rows.pick(candidates.times(), order);
    return query -> {
      double time = queries.times()[query];
      int found = Arrays.binarySearch(times, time);
      int to = found < 0 ? -found - 1 : found;
      int from = to;
      while (to - from < count) {
        // A tie goes to the earlier node.
        if (to == times.length || (from > 0 && time - times[from - 1] <= times[to] - time)) {
          from--;
        } else {
          to++;
        }
      }
      return Arrays.copyOfRange(order, from, to);
    };
  }
}
