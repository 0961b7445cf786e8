package org.retigraph.model.graph;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.plugin.AbstractProvider;

/** Neighbours and voters are the nearest under the learned metric. */
public final class NearestEdges extends AbstractProvider implements EdgeRule {
  public NearestEdges() {
    super("nearest", "the frames nearest under the learned metric");
  }

  /** Each node picks half the degree, and is picked about as often. */
  @Override
  public Edges join(Nodes nodes, Partners partners, int degree, SplittableRandom random) {
    return Graphs.nearest(partners, nodes.vectors().toMatrix(), (degree + 1) / 2);
  }

  @Override
  public boolean needsMetric() {
    return true;
  }

  @Override
  public boolean usesTime() {
    return false;
  }

  @Override
  public Optional<Integer> crossDegree(GraphSettings graph) {
    return graph.dvtOrThesis();
  }

  @Override
  public IntFunction<int[]> voters(
      Nodes candidates, Nodes queries, int count, SplittableRandom random) {
    DMatrixRMaj points = candidates.vectors().toMatrix();
    DMatrixRMaj places = queries.vectors().toMatrix();
    return query ->
        Rows.smallest(
            IntStream.range(0, points.numRows)
                .mapToDouble(node -> Dense.squaredDistance(places, query, points, node))
                .toArray(),
            count);
  }
}
