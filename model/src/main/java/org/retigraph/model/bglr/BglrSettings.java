package org.retigraph.model.bglr;

import java.util.Optional;

/**
 * The settings of {@code bglr}. With neither form of mu given, it is tuned.
 *
 * @param mu the weight of tr(M) in Equation 59, in the features' own units
 * @param muFraction mu as a share of the least value at which the optimum is M = 0
 * @param steps the most steps; if empty, 3000 for L-BFGS and 16 for the thesis's optimiser
 */
public record BglrSettings(
    Optional<Double> mu,
    Optional<Double> muFraction,
    Optimiser optimiser,
    Optional<Integer> steps) {
  public static final BglrSettings DEFAULT =
      new BglrSettings(Optional.empty(), Optional.empty(), Optimiser.LBFGS, Optional.empty());

  /** How Equation 59 is minimised. */
  public enum Optimiser {
    /** To a proved gap of 0.1 %. */
    LBFGS,
    /** A fixed number of gradient steps on a full matrix. */
    THESIS
  }

  public BglrSettings {
    if (mu.isPresent() && muFraction.isPresent()) {
      throw new IllegalArgumentException("give mu or mu-fraction, not both");
    }
    if (!(mu.orElse(1.0) > 0 && muFraction.orElse(1.0) > 0 && steps.orElse(1) > 0)) {
      throw new IllegalArgumentException("mu, mu-fraction and steps must be above 0");
    }
  }

  /** The defaults, with mu fixed. */
  public static BglrSettings withMu(double mu) {
    return new BglrSettings(Optional.of(mu), Optional.empty(), Optimiser.LBFGS, Optional.empty());
  }
}
