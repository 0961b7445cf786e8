package org.retigraph.model.baseline;

import java.util.Arrays;
import org.retigraph.model.data.ClassWeights;

/**
 * Brings a model's output into the range of scores. Clipping would make ties, which cost AUC, so
 * the last thousandth at each end holds everything beyond, still in order.
 */
public final class Scores {
  /** Scores up to this size are left as they are. */
  public static final double EDGE = 0.999;

  private static final double EDGE_LOGIT = Math.log((1 + EDGE) / (1 - EDGE));

  private Scores() {}

  /** From an estimate of 2p - 1 that may overshoot. */
  public static double ofEstimate(double estimate) {
    double excess = Math.abs(estimate) - EDGE;
    return excess <= 0 ? estimate : Math.copySign(EDGE + tail(excess), estimate);
  }

  /** From the log odds of firing. */
  public static double ofLogit(double logit) {
    double excess = Math.abs(logit) - EDGE_LOGIT;
    return excess <= 0 ? Math.tanh(logit / 2) : Math.copySign(EDGE + tail(excess), logit);
  }

  /** Rises from 0 towards the room that is left beyond the edge. */
  public static double tail(double excess) {
    return (1 - EDGE) * (1 - 1 / (1 + excess));
  }

  /** The log odds of firing among all the weights; 0 when they are balanced. */
  public static double priorLogit(ClassWeights weights) {
    double logit =
        Math.log(Arrays.stream(weights.firing()).sum() / Arrays.stream(weights.silent()).sum());
    return Math.abs(logit) > 1e-11 ? logit : 0;
  }
}
