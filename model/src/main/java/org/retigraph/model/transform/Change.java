package org.retigraph.model.transform;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/** Each feature's absolute difference from its value {@code reach} frames before. */
public record Change(int reach) implements Transform, FittedTransform {
  @Override
  public FittedTransform fit(Vectors training, Units units) {
    return this;
  }

  @Override
  public FittedTransform restore(State state) {
    return this;
  }

  @Override
  public Vectors apply(Vectors timeline) {
    Vectors earlier = Lags.delayed(timeline, reach);
    return Vectors.view(
        timeline.count(),
        timeline.width(),
        rows -> {
          DMatrixRMaj block = timeline.read(rows);
          CommonOps_DDRM.subtractEquals(block, earlier.read(rows));
          CommonOps_DDRM.abs(block);
          return block;
        });
  }

  @Override
  public State state() {
    return State.EMPTY;
  }

  @Override
  public Loadings back(Loadings onOutputs) {
    return new Loadings(onOutputs.byLag(), false);
  }

  /** Provides {@code change:LAG}. */
  public static final class Provider extends AbstractTransformProvider {
    public Provider() {
      super(
          "change",
          "change:LAG takes the absolute difference from LAG frames before",
          Change::new,
          5);
    }
  }
}
