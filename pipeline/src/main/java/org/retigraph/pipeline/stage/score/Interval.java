package org.retigraph.pipeline.stage.score;

/** A value with its 95 % interval. */
public record Interval(double value, double low, double high) {
  public static final Interval NONE = of(Double.NaN);

  /** A value whose interval is not known. */
  static Interval of(double value) {
    return new Interval(value, Double.NaN, Double.NaN);
  }
}
