package org.retigraph.model.transform;

import org.retigraph.model.data.Moments;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/**
 * Centres each column and divides it by its training deviation plus a floor, because real columns
 * are nearly constant in one fold and not in the next.
 */
public record Standardise() implements Transform {
  /** The floor, as a share of the mean deviation among columns of the same unit. */
  private static final double FLOOR = 0.05;

  @Override
  public Scaling fit(Vectors training, Units units) {
    Moments moments = Moments.of(training);
    double[] divisors = moments.deviation().clone();
    Dense.addScaled(divisors, FLOOR, units.meansOfShared(moments.deviation()));
    return Scaling.dividingBy(moments.mean(), divisors);
  }

  @Override
  public FittedTransform restore(State state) {
    return Scaling.restore(state);
  }

  /** Provides {@code standardise}. */
  public static final class Provider extends AbstractTransformProvider {
    public Provider() {
      super(
          "standardise",
          "centre each feature and scale it by its deviation plus a floor",
          new Standardise());
    }
  }
}
