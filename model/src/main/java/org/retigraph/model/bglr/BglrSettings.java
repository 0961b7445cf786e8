package org.retigraph.model.bglr;

import java.util.Optional;

/**
 * The settings of {@code bglr}. By default the penalty mu is tuned. If mu, the whitening or the
 * thesis's optimiser is given, the metric is learned on all features, not in a subspace.
 *
 * @param mu the weight of tr(M) in Equation 59, in the features' own units
 * @param muFraction mu as a fraction of the least value at which the optimum is M = 0
 * @param whitening how much the penalty also charges for the variance of the filters' outputs; by
 *     default nothing. On all features, try 30 to 300.
 * @param optimiser {@code lbfgs}, the default, or {@code thesis}, which takes gradient steps on at
 *     most 10,000 features
 * @param steps the most steps; by default 3000 for L-BFGS and 16 for the thesis's optimiser
 * @param preset {@code thesis} fills in the thesis's optimiser, mu = 1, edges in time, and D_t = 50
 *     on unlike labels
 */
public record BglrSettings(
    Optional<Double> mu,
    Optional<Double> muFraction,
    Optional<Double> whitening,
    Optional<Optimiser> optimiser,
    Optional<Integer> steps,
    Preset preset) {
  public static final BglrSettings DEFAULT =
      new BglrSettings(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Preset.DEFAULT);

  /** How Equation 59 is minimised. */
  public enum Optimiser {
    /** L-BFGS, until the objective is provably within 0.1 % of its optimum. */
    LBFGS,
    /** A fixed number of gradient steps on a full matrix. */
    THESIS
  }

  /** What fills in the settings that are left empty. */
  public enum Preset {
    /** L-BFGS, with mu tuned. */
    DEFAULT,
    /** The thesis's optimiser with mu = 1, on the graph of {@code GraphSettings.orThesis()}. */
    THESIS
  }

  public BglrSettings {
    if (mu.isPresent() && muFraction.isPresent()) {
      throw new IllegalArgumentException("give mu or mu-fraction, not both");
    }
    if (!(mu.orElse(1.0) > 0 && muFraction.orElse(1.0) > 0 && steps.orElse(1) > 0)) {
      throw new IllegalArgumentException("mu, mu-fraction and steps must be above 0");
    }
    if (!(whitening.orElse(0.0) >= 0)
        || (whitening.orElse(0.0) > 0
            && optimiser.map(Optimiser.THESIS::equals).orElse(preset == Preset.THESIS))) {
      throw new IllegalArgumentException(
          "whitening must be at least 0, and needs the lbfgs optimiser");
    }
  }

  /** The defaults, with mu fixed. */
  public static BglrSettings withMu(double mu) {
    return new BglrSettings(
        Optional.of(mu),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Preset.DEFAULT);
  }

  /** The mu in the features' own units, if one is given or the preset has one. */
  Optional<Double> fixedMu() {
    return preset == Preset.THESIS && muFraction.isEmpty() ? mu.or(() -> Optional.of(1.0)) : mu;
  }

  boolean descendsAsTheThesis() {
    return optimiser.map(Optimiser.THESIS::equals).orElse(preset == Preset.THESIS);
  }
}
