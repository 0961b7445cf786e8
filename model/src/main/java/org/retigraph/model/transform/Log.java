package org.retigraph.model.transform;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/**
 * {@code sign(x) ln(1 + |x| / knee)}: a logarithm that takes zeros and negative values. The knee is
 * a share of the column's root mean square, so the result does not depend on its unit.
 */
public record Log() implements Transform {
  private static final double KNEE = 0.01;

  @Override
  public FittedTransform fit(Vectors training, Units units) {
    Moments moments = Moments.of(training);
    double[] knees =
        IntStream.range(0, training.width())
            .mapToDouble(c -> KNEE * Math.hypot(moments.mean()[c], moments.deviation()[c]))
            .toArray();
    return new Fitted(Scaling.dividingBy(new double[knees.length], knees));
  }

  @Override
  public FittedTransform restore(State state) {
    return new Fitted(Scaling.restore(state));
  }

  private record Fitted(Scaling toKnees) implements FittedTransform {
    @Override
    public Vectors apply(Vectors timeline) {
      return toKnees
          .apply(timeline)
          .map(
              timeline.width(),
              block ->
                  CommonOps_DDRM.apply(
                      block, x -> Math.copySign(Math.log(1 + Math.abs(x)), x), block));
    }

    @Override
    public State state() {
      return toKnees.state();
    }
  }

  /** Provides {@code log}. */
  public static final class Provider implements TransformProvider {
    @Override
    public String name() {
      return "log";
    }

    @Override
    public String description() {
      return "a signed logarithm, for features with long tails";
    }

    @Override
    public Transform create(OptionalInt argument) {
      return Arguments.none(argument, new Log());
    }
  }
}
