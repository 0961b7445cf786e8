package org.retigraph.model.graph;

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
    return new Vote(ClassWeights.contrast(firing, silent), Math.log(firing + silent) - nearest);
  }
}
