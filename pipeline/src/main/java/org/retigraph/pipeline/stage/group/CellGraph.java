package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.InputException;
import org.retigraph.model.graph.SmoothGraph;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Dense;

/**
 * The graph on which the cells' responses are smooth.
 *
 * @param members the cells whose response varies, ascending; node k is {@code members[k]}
 */
public record CellGraph(int cells, int[] members, WeightedEdges edges) {
  private static final int NEIGHBOURS = 8;

  /** Learns the graph from each cell's mean response; their sizes play no part. */
  public static CellGraph of(List<double[]> responses) {
    int[] members =
        IntStream.range(0, responses.size())
            .filter(
                cell ->
                    Arrays.stream(responses.get(cell))
                        .anyMatch(value -> value != responses.get(cell)[0]))
            .toArray();
    // In a small population, eight neighbours would be everybody.
    int neighbours = Math.max(2, Math.min(NEIGHBOURS, members.length / 4));
    return new CellGraph(
        responses.size(), members, SmoothGraph.learn(signals(responses, members), neighbours));
  }

  /** The members' responses, each with a mean of 0 and a length of 1. */
  public static DMatrixRMaj signals(List<double[]> responses, int[] members) {
    DMatrixRMaj signals = new DMatrixRMaj(members.length, responses.get(0).length);
    for (int k = 0; k < members.length; k++) {
      System.arraycopy(
          Dense.standardised(responses.get(members[k])),
          0,
          signals.data,
          k * signals.numCols,
          signals.numCols);
    }
    return signals;
  }

  /** Each cell's group from 0, by spectral clustering; -1 for a cell that is not a member. */
  public int[] groups(int count, long seed) {
    if (count < 1 || count > members.length) {
      throw new InputException(
          count
              + " groups cannot be made of the "
              + members.length
              + " cells that fire. Ask for 1 to "
              + members.length
              + ".");
    }
    int[] found = SmoothGraph.cluster(edges, members.length, count, new SplittableRandom(seed));
    return IntStream.range(0, cells)
        .map(cell -> Arrays.binarySearch(members, cell))
        .map(node -> node < 0 ? -1 : found[node])
        .toArray();
  }

  /**
   * Each cell's say in one cell's metric, where its own is 1: that cell's row of the low-pass
   * filter {@code (I + strength L)^-1}.
   */
  public double[] influence(int cell, double strength) {
    double[] influence = new double[cells];
    int node = Arrays.binarySearch(members, cell);
    if (node >= 0) {
      double[] ones = DoubleStream.generate(() -> 1).limit(members.length).toArray();
      double[] spread =
          edges.smooth(
              IntStream.range(0, members.length).mapToDouble(k -> k == node ? 1 : 0).toArray(),
              ones,
              strength);
      for (int k = 0; k < members.length; k++) {
        influence[members[k]] = spread[k] / spread[node];
      }
    }
    return influence;
  }
}
