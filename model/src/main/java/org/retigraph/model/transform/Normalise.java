package org.retigraph.model.transform;

import org.retigraph.model.data.Moments;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/** Algorithm 5: gives each column a deviation of 1, and then each vector a length of 1. */
public record Normalise() implements Transform {
  @Override
  public FittedTransform fit(Vectors training, Units units) {
    Moments moments = Moments.of(training);
    return Scaling.dividingBy(moments.mean(), moments.deviation()).then(Dense::unitRows);
  }

  @Override
  public FittedTransform restore(State state) {
    return Scaling.restore(state).then(Dense::unitRows);
  }

  /** Provides {@code normalise}. */
  public static final class Provider extends AbstractTransformProvider {
    public Provider() {
      super(
          "normalise",
          "unit deviation for each feature, then unit length for each vector (Algorithm 5)",
          new Normalise());
    }
  }
}
