package org.retigraph.model.graph;

import org.retigraph.model.data.ClassWeights;

/**
 * What the training nodes say about one validation node.
 *
 * @param score the weighted mean of its neighbours' labels, from -1 to 1
 * @param logWeight the logarithm of its edges' total weight, which itself may underflow
 */
public record Vote(double score, double logWeight) {
  /** A neighbour this much farther than the nearest changes nothing that a double can hold. */
  private static final double NEGLIGIBLE = 50;

  /** Weighs each neighbour by {@code exp(-distance)}. */
  public static Vote of(double[] distances, ClassWeights weights) {
    double nearest = Double.POSITIVE_INFINITY;
    for (double distance : distances) {
      if (distance < nearest) {
        nearest = distance;
      }
    }
    double firing = 0;
    double silent = 0;
    for (int j = 0; j < distances.length; j++) {
      double excess = distances[j] - nearest;
      if (excess < NEGLIGIBLE) {
        double weight = Math.exp(-excess);
        firing += weight * weights.firing()[j];
        silent += weight * weights.silent()[j];
      }
    }
    return new Vote(ClassWeights.contrast(firing, silent), Math.log(firing + silent) - nearest);
  }
}
