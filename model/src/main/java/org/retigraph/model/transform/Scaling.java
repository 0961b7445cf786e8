package org.retigraph.model.transform;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/** Takes a mean from each column and multiplies it by a factor. */
public record Scaling(double[] mean, double[] factors) implements FittedTransform {
  /** A column whose divisor is 0 becomes 0. */
  static Scaling dividingBy(double[] mean, double[] divisors) {
    return new Scaling(
        mean, Arrays.stream(divisors).map(divisor -> divisor > 0 ? 1 / divisor : 0).toArray());
  }

  static Scaling restore(State state) {
    double[] mean = state.vector("mean");
    return new Scaling(mean, state.vector("factors", mean.length));
  }

  @Override
  public Vectors apply(Vectors timeline) {
    return timeline.rescaled(mean, factors);
  }

  @Override
  public State state() {
    return State.EMPTY.with("mean", mean).with("factors", factors);
  }

  /** This scaling, and then a function that may change its block of rows. */
  FittedTransform then(UnaryOperator<DMatrixRMaj> function) {
    return new FittedTransform() {
      @Override
      public Vectors apply(Vectors timeline) {
        return Scaling.this.apply(timeline).map(timeline.width(), function);
      }

      @Override
      public State state() {
        return Scaling.this.state();
      }
    };
  }
}
