package org.retigraph.model.graph;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.ops.DConvertMatrixStruct;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;

/** Learns a graph on which given signals are smooth, and finds its clusters. */
public final class SmoothGraph {
  private static final int RESTARTS = 20;
  private static final int MOST_ROUNDS = 100;

  private SmoothGraph() {}

  /**
   * For each node i, the weights on the simplex that minimise {@code sum w_ij |x_i - x_j|^2 + g
   * |w_i|^2}, with g just so large that {@code neighbours} of them are above 0. The minimum has a
   * closed form; an edge's weight is the mean of its two ends' choices.
   *
   * @param signals one row for each node
   */
  public static WeightedEdges learn(DMatrixRMaj signals, int neighbours) {
    int count = signals.numRows;
    SortedMap<Long, Double> weights = new TreeMap<>();
    Distances.forEachRow(
        signals,
        signals,
        (distances, i) -> {
          int[] near =
              Arrays.stream(Rows.smallest(distances, neighbours + 2))
                  .filter(j -> j != i)
                  .limit(neighbours + 1L)
                  .toArray();
          int kept = Math.min(neighbours, near.length);
          double[] room =
              IntStream.range(0, kept)
                  .mapToDouble(k -> distances[near[near.length - 1]] - distances[near[k]])
                  .toArray();
          double total = Arrays.stream(room).sum();
          for (int k = 0; k < kept; k++) {
            double weight = total > 1e-12 ? room[k] / total : 1.0 / kept;
            if (weight > 0) {
              weights.merge(
                  (long) Math.min(i, near[k]) * count + Math.max(i, near[k]),
                  weight / 2,
                  Double::sum);
            }
          }
        });
    Edges edges =
        new Edges(
            weights.keySet().stream().mapToInt(pair -> (int) (pair / count)).toArray(),
            weights.keySet().stream().mapToInt(pair -> (int) (pair % count)).toArray());
    return new WeightedEdges(
        edges, weights.values().stream().mapToDouble(Double::doubleValue).toArray());
  }

  /** Each node's values in the normalised Laplacian's smoothest eigenvectors, one row for each. */
  public static DMatrixRMaj embedding(WeightedEdges graph, int nodes, int dimensions) {
    DMatrixRMaj laplacian =
        DConvertMatrixStruct.convert(graph.laplacianPlus(new double[nodes]), (DMatrixRMaj) null);
    double[] scale =
        IntStream.range(0, nodes)
            .mapToDouble(i -> laplacian.get(i, i) > 0 ? 1 / Math.sqrt(laplacian.get(i, i)) : 0)
            .toArray();
    DMatrixRMaj negated = Dense.scaleRows(Dense.scaleColumns(laplacian, scale), i -> -scale[i]);
    return CommonOps_DDRM.transpose(Blas.largest(negated, dimensions).vectors(), null);
  }

  /** Spectral clustering. Groups are numbered from 0 in the order of their first nodes. */
  public static int[] cluster(WeightedEdges graph, int nodes, int groups, SplittableRandom random) {
    DMatrixRMaj points = Dense.unitRows(embedding(graph, nodes, groups));
    int[] best =
        Stream.generate(() -> kMeans(points, groups, random))
            .limit(RESTARTS)
            .min(Comparator.comparingDouble(Clustering::scatter))
            .orElseThrow()
            .groups();
    List<Integer> order = Arrays.stream(best).distinct().boxed().toList();
    return Arrays.stream(best).map(order::indexOf).toArray();
  }

  private record Clustering(int[] groups, double scatter) {}

  /** Lloyd's rounds from random points, each likely to lie far from those before it. */
  private static Clustering kMeans(DMatrixRMaj points, int count, SplittableRandom random) {
    DMatrixRMaj centres = Dense.rows(points, new int[] {random.nextInt(points.numRows)});
    while (centres.numRows < count) {
      double[] remoteness = new double[points.numRows];
      Distances.forEachRow(
          points,
          centres,
          (distances, i) ->
              remoteness[i] = -random.nextDouble() * Arrays.stream(distances).min().orElseThrow());
      centres = Dense.stack(centres, Dense.rows(points, Rows.smallest(remoteness, 1)));
    }
    Clustering last = assign(points, centres);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      int[] groups = last.groups();
      for (int group : Arrays.stream(groups).distinct().toArray()) {
        double[] mean =
            Moments.of(
                    Vectors.of(points)
                        .select(
                            IntStream.range(0, groups.length)
                                .filter(i -> groups[i] == group)
                                .toArray()))
                .mean();
        System.arraycopy(mean, 0, centres.data, group * mean.length, mean.length);
      }
      last = assign(points, centres);
      if (Arrays.equals(groups, last.groups())) {
        break;
      }
    }
    return last;
  }

  private static Clustering assign(DMatrixRMaj points, DMatrixRMaj centres) {
    int[] groups = new int[points.numRows];
    double[] nearest = new double[points.numRows];
    Distances.forEachRow(
        points,
        centres,
        (distances, i) -> {
          groups[i] = Rows.smallest(distances, 1)[0];
          nearest[i] = distances[groups[i]];
        });
    return new Clustering(groups, Arrays.stream(nearest).sum());
  }
}
