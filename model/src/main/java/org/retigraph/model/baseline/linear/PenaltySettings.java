package org.retigraph.model.baseline.linear;

import java.util.List;
import java.util.Optional;

/**
 * The settings of {@code ridge}, {@code ln} and {@code logistic}.
 *
 * @param penalty the weight of the filter's squared length, as a fraction of the features' total
 *     variance; by default it is tuned
 */
public record PenaltySettings(Optional<Double> penalty) {
  public static final PenaltySettings DEFAULT = new PenaltySettings(Optional.empty());

  private static final List<Double> GRID =
      List.of(10.0, 1.0, 0.3, 0.1, 0.03, 0.01, 3e-3, 1e-3, 3e-4, 1e-4, 1e-5, 1e-6);

  public PenaltySettings {
    if (!penalty.stream().allMatch(value -> value > 0 && Double.isFinite(value))) {
      throw new IllegalArgumentException("penalty must be finite and above 0");
    }
  }

  /** The penalties to try, the strongest first. */
  public List<Double> penalties() {
    return penalty.map(List::of).orElse(GRID);
  }

  public List<String> candidates() {
    return penalties().stream().map(value -> "penalty=" + value).toList();
  }
}
