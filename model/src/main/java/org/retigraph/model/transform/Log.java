package org.retigraph.model.transform;

import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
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
    return Scaling.dividingBy(new double[knees.length], knees).then(Log::signedLog);
  }

  @Override
  public FittedTransform restore(State state) {
    return Scaling.restore(state).then(Log::signedLog);
  }

  private static DMatrixRMaj signedLog(DMatrixRMaj block) {
    return CommonOps_DDRM.apply(block, x -> Math.copySign(Math.log(1 + Math.abs(x)), x), block);
  }

  /** Provides {@code log}. */
  public static final class Provider extends AbstractTransformProvider {
    public Provider() {
      super("log", "a signed logarithm, for features with long tails", new Log());
    }
  }
}
