package org.retigraph.model.baseline;

import java.util.Arrays;
import org.retigraph.model.data.ClassWeights;

/**
 * Brings a model's output into the range of scores, -1 to 1. Clipping would make ties, which lower
 * the AUC. So outputs beyond {@link #EDGE} are squeezed into the last thousandth of the range,
 * keeping their order.
 */
public final class Scores {
  /** Scores up to this size are left as they are. */
  public static final double EDGE = 0.999;

  private static final double EDGE_LOGIT = Math.log((1 + EDGE) / (1 - EDGE));

  private Scores() {}

  /**
   * The score for an estimate of 2p - 1, with p the firing probability, that may be out of range.
   */
  public static double ofEstimate(double estimate) {
    double excess = Math.abs(estimate) - EDGE;
    return excess <= 0 ? estimate : Math.copySign(EDGE + tail(excess), estimate);
  }

  /** The score for given log odds of firing. */
  public static double ofLogit(double logit) {
    double excess = Math.abs(logit) - EDGE_LOGIT;
    return excess <= 0 ? Math.tanh(logit / 2) : Math.copySign(EDGE + tail(excess), logit);
  }

  /**
   * Maps an output's excess over the edge into the room left beyond it, from 0 to {@code 1 - EDGE}.
   */
  public static double tail(double excess) {
    return (1 - EDGE) * (1 - 1 / (1 + excess));
  }

  /** The log odds of firing over all examples; 0 when the classes are balanced. */
  public static double priorLogit(ClassWeights weights) {
    double logit =
        Math.log(Arrays.stream(weights.firing()).sum() / Arrays.stream(weights.silent()).sum());
    return Math.abs(logit) > 1e-11 ? logit : 0;
  }
}
