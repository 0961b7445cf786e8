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
   */
  public static List<Vote> ofAll(DMatrixRMaj queries, DMatrixRMaj points, ClassWeights weights) {
    double least =
        LEAST_TOTAL * IntStream.range(0, weights.count()).mapToDouble(weights::total).sum();
    Vote[] votes = new Vote[queries.numRows];
    IntStream.Builder far = IntStream.builder();
    for (int first = 0; first < votes.length; first += QUERIES) {
      int[] block = IntStream.range(first, Math.min(votes.length, first + QUERIES)).toArray();
      double[] firing = new double[block.length];
      double[] silent = new double[block.length];
      Distances.forEachRow(
          points,
          Dense.rows(queries, block),
          (distances, voter) -> {
            double[] nearness = Decay.inPlace(distances);
            addWeighted(firing, weights.firing()[voter], nearness);
            addWeighted(silent, weights.silent()[voter], nearness);
          });
      for (int i = 0; i < block.length; i++) {
        votes[block[i]] = of(firing[i], silent[i], 0);
        if (!(firing[i] + silent[i] > least)) {
          far.add(block[i]);
        }
      }
    }
    int[] again = far.build().toArray();
    Distances.forEachRow(
        Dense.rows(queries, again),
        points,
        (distances, k) -> votes[again[k]] = of(distances, weights));
    return List.of(votes);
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
