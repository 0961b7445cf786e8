package org.retigraph.model.graph;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.linalg.Decay;
import org.retigraph.model.linalg.Dense;

/**
 * What the training nodes say about one validation node.
 *
 * @param score the weighted mean of its neighbours' labels, from -1 to 1
 * @param logWeight the logarithm of its edges' total weight, which itself may underflow
 */
public record Vote(double score, double logWeight) {

  /** This many queries' distances and sums stay in the fastest cache. */
  private static final int QUERIES = 1024;

  /** A total weight above this share of the voters' own is exact, as {@link Decay} promises. */
  private static final double LEAST_TOTAL = 1e-17;

  /**
   * As {@link #of} for each query, when all the points vote. Java turns a loop into vector
   * instructions only if it sums nothing along the way. So the voters take turns, and each adds to
   * the sums of many queries.
   *
   * @param bandwidths how many to vote with: 1, then 1/2, 1/4 and so on. Each one's weights are the
   *     fourth powers of the last one's, and so cost little.
   * @return as (bandwidth, query)
   */
  public static List<List<Vote>> ofAll(
      DMatrixRMaj queries, DMatrixRMaj points, ClassWeights weights, int bandwidths) {
    Vote[][] votes = new Vote[bandwidths][queries.numRows];
    for (int first = 0; first < queries.numRows; first += QUERIES) {
      int[] block = IntStream.range(first, Math.min(queries.numRows, first + QUERIES)).toArray();
      double[][] firing = new double[bandwidths][block.length];
      double[][] silent = new double[bandwidths][block.length];
      Distances.forEachRow(
          points,
          Dense.rows(queries, block),
          (distances, voter) -> {
            for (int k = 0; k < bandwidths; k++) {
              double[] nearness = k == 0 ? Decay.inPlace(distances) : toTheFourth(distances);
              addWeighted(firing[k], weights.firing()[voter], nearness);
              addWeighted(silent[k], weights.silent()[voter], nearness);
            }
          });
      for (int k = 0; k < bandwidths; k++) {
        for (int i = 0; i < block.length; i++) {
          votes[k][first + i] = of(firing[k][i], silent[k][i], 0);
        }
      }
    }
    return IntStream.range(0, bandwidths)
        .mapToObj(k -> withFarOnesRedone(votes[k], queries, points, weights, Math.pow(4, k)))
        .toList();
  }

  /** The weights of a query that is far from all voters have to be measured from the nearest. */
  private static List<Vote> withFarOnesRedone(
      Vote[] votes, DMatrixRMaj queries, DMatrixRMaj points, ClassWeights weights, double factor) {
    double least =
        Math.log(
            LEAST_TOTAL * IntStream.range(0, weights.count()).mapToDouble(weights::total).sum());
    int[] far =
        IntStream.range(0, votes.length).filter(i -> !(votes[i].logWeight > least)).toArray();
    Distances.forEachRow(
        Dense.rows(queries, far),
        points,
        (distances, k) ->
            votes[far[k]] =
                of(Dense.scaleRows(Dense.asRow(distances), row -> factor).data, weights));
    return List.of(votes);
  }

  private static double[] toTheFourth(double[] values) {
    for (int i = 0; i < values.length; i++) {
      double square = values[i] * values[i];
      values[i] = square * square;
    }
    return values;
  }

  private static void addWeighted(double[] sums, double weight, double[] nearness) {
    if (weight != 0) {
      Dense.addScaled(sums, weight, nearness);
    }
  }

  /** Weighs each neighbour by {@code exp(-distance)}. */
  public static Vote of(double[] distances, ClassWeights weights) {
    double nearest = Double.POSITIVE_INFINITY;
    for (double distance : distances) {
      if (distance < nearest) {
        nearest = distance;
      }
    }
    double[] nearness = new double[distances.length];
    for (int j = 0; j < distances.length; j++) {
      nearness[j] = distances[j] - nearest;
    }
    Decay.inPlace(nearness);
    double firing = Dense.dot(nearness, weights.firing());
    double silent = Dense.dot(nearness, weights.silent());
    return of(firing, silent, nearest);
  }

  /** From each class's total weight, when distances are measured beyond {@code nearest}. */
  private static Vote of(double firing, double silent, double nearest) {
    return new Vote(ClassWeights.contrast(firing, silent), Math.log(firing + silent) - nearest);
  }
}
