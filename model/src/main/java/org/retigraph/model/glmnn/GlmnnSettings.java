package org.retigraph.model.glmnn;

import java.util.Optional;

/**
 * The settings of {@code glmnn-sdp} and {@code glmnn-gdpa}.
 *
 * @param rho the weight of the hinge loss in Equation 63
 * @param gamma the margin
 * @param mu the weight of tr(M), in the features' own units; by default it is tuned. If it is
 *     given, the metric is learned on all features. 0 gives the thesis's objective.
 * @param changeBasis whether GDPA goes on in a new basis when its alignment stalls
 * @param steps the most L-BFGS steps, by default 200 to 20,000 according to the size of the
 *     problem. For GDPA it is the most linear programs, by default 30.
 */
public record GlmnnSettings(
    double rho, double gamma, Optional<Double> mu, boolean changeBasis, Optional<Integer> steps) {
  public static final GlmnnSettings DEFAULT =
      new GlmnnSettings(1, 1, Optional.empty(), true, Optional.empty());

  public GlmnnSettings {
    if (!(rho > 0 && gamma > 0 && Double.isFinite(rho * gamma) && steps.orElse(1) > 0)) {
      throw new IllegalArgumentException("rho, gamma and steps must be finite and above 0");
    }
    if (!mu.stream().allMatch(value -> value >= 0 && Double.isFinite(value))) {
      throw new IllegalArgumentException("mu must be finite and at least 0");
    }
  }

  /** The defaults, with mu fixed; 0 gives the thesis's objective. */
  public static GlmnnSettings withMu(double mu) {
    return new GlmnnSettings(1, 1, Optional.of(mu), true, Optional.empty());
  }
}
