package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.hipparchus.stat.StatUtils;

/**
 * A statistic, and its value in each resample of a {@link Bootstrap}. Estimates from one bootstrap
 * share their resamples, so their differences are paired.
 *
 * @param least no interval goes below this, as the statistic cannot; nor above {@code most}
 */
public record Estimate(
    double value, double[] resampled, Bootstrap.Widening widening, double least, double most) {
  Estimate(double value, double[] resampled, Bootstrap.Widening widening) {
    this(value, resampled, widening, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  Estimate within(double lowest, double highest) {
    return new Estimate(value, resampled, widening, lowest, highest);
  }

  /** The same with its standard error and its interval multiplied by a factor. */
  Estimate widened(double factor) {
    return new Estimate(
        value,
        resampled,
        new Bootstrap.Widening(factor * widening.error(), factor * widening.interval()),
        least,
        most);
  }

  public Estimate minus(Estimate other) {
    return combine(other, (own, theirs) -> own - theirs);
  }

  /** The mean of some estimates from one bootstrap. */
  public static Estimate mean(List<Estimate> each) {
    Estimate sum = each.stream().reduce(Estimate::plus).orElseThrow();
    return sum.combine(sum, (own, same) -> own / each.size());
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
    return new Estimate(operator.applyAsDouble(value, other.value), both, widening);
  }

  Estimate minus(double constant) {
    return new Estimate(
        value - constant,
        Arrays.stream(resampled).map(drawn -> drawn - constant).toArray(),
        widening);
  }

  double standardError() {
    return widening.error() * Math.sqrt(StatUtils.populationVariance(defined()));
  }

  /**
   * The percentiles of the resamples in which the statistic is defined, moved out from its value.
   */
  public Interval interval() {
    double[] sorted = defined();
    if (sorted.length == 0) {
      return new Interval(value, Double.NaN, Double.NaN);
    }
    int tail = sorted.length / 40;
    double below = widening.interval() * Math.max(0, value - sorted[tail]);
    double above = widening.interval() * Math.max(0, sorted[sorted.length - 1 - tail] - value);
    return new Interval(value, Math.max(least, value - below), Math.min(most, value + above));
  }

  private double[] defined() {
    return Arrays.stream(resampled).filter(Double::isFinite).sorted().toArray();
  }
}
