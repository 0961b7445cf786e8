package org.retigraph.model.transform;

import java.util.OptionalInt;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/** Algorithm 5: gives each column a deviation of 1, and then each vector a length of 1. */
public record Normalise() implements Transform {
  @Override
  public FittedTransform fit(Vectors training, Units units) {
    Moments moments = Moments.of(training);
    return new Fitted(Scaling.dividingBy(moments.mean(), moments.deviation()));
  }

  @Override
  public FittedTransform restore(State state) {
    return new Fitted(Scaling.restore(state));
  }

  private record Fitted(Scaling columns) implements FittedTransform {
    @Override
    public Vectors apply(Vectors timeline) {
      return columns.apply(timeline).map(timeline.width(), Dense::unitRows);
    }

    @Override
    public State state() {
      return columns.state();
    }
  }

  /** Provides {@code normalise}. */
  public static final class Provider implements TransformProvider {
    @Override
    public String name() {
      return "normalise";
    }

    @Override
    public String description() {
      return "unit deviation for each feature, then unit length for each vector (Algorithm 5)";
    }

    @Override
    public Transform create(OptionalInt argument) {
      return Arguments.none(argument, new Normalise());
    }
  }
}
