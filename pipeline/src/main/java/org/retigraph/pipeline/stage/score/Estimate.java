package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

/**
 * A statistic, and its value in each resample of a {@link Bootstrap}. Estimates from one bootstrap
 * share their resamples, so their differences are paired.
 */
public record Estimate(double value, double[] resampled) {
  public Estimate minus(Estimate other) {
    return combine(other, (own, theirs) -> own - theirs);
  }

  Estimate plus(Estimate other) {
    return combine(other, Double::sum);
  }

  /** The ratio, which is undefined unless the divisor is above 0. */
  Estimate over(Estimate divisor) {
    return combine(divisor, (own, theirs) -> theirs > 0 ? own / theirs : Double.NaN);
  }

  private Estimate combine(Estimate other, DoubleBinaryOperator operator) {
    double[] both = new double[resampled.length];
    Arrays.setAll(both, k -> operator.applyAsDouble(resampled[k], other.resampled[k]));
    return new Estimate(operator.applyAsDouble(value, other.value), both);
  }

  Estimate minus(double constant) {
    return new Estimate(
        value - constant, Arrays.stream(resampled).map(drawn -> drawn - constant).toArray());
  }

  double standardError() {
    double[] defined = Arrays.stream(resampled).filter(Double::isFinite).toArray();
    double mean = Arrays.stream(defined).average().orElse(0);
    return Math.sqrt(
        Arrays.stream(defined)
            .map(drawn -> (drawn - mean) * (drawn - mean))
            .average()
            .orElse(Double.NaN));
  }

  /** By percentiles of the resamples in which the statistic is defined. */
  public Interval interval() {
    double[] sorted = Arrays.stream(resampled).filter(Double::isFinite).sorted().toArray();
    if (sorted.length == 0) {
      return new Interval(value, Double.NaN, Double.NaN);
    }
    int tail = sorted.length / 40;
    return new Interval(value, sorted[tail], sorted[sorted.length - 1 - tail]);
  }
}
