package org.retigraph.model.transform;

import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/** Keeps every {@code step}-th column, from the first, as the thesis subsampled its features. */
public record Stride(int step) implements Transform {
  @Override
  public FittedTransform fit(Vectors training, Units units) {
    return new Fitted(step, training.width());
  }

  @Override
  public FittedTransform restore(State state) {
    return new Fitted(step, (int) state.number("width"));
  }

  private record Fitted(int step, int width) implements FittedTransform {
    private int[] kept() {
      return IntStream.iterate(0, c -> c < width, c -> c + step).toArray();
    }

    @Override
    public Vectors apply(Vectors timeline) {
      timeline.requireWidth(width);
      int[] kept = kept();
      return timeline.map(
          kept.length,
          block ->
              CommonOps_DDRM.extract(
                  block, Rows.all(block.numRows), block.numRows, kept, kept.length, null));
    }

    @Override
    public State state() {
      return State.EMPTY.with("width", width);
    }

    @Override
    public Units units(Units input) {
      return new Units(Rows.pick(input.groups(), kept()));
    }

    @Override
    public Loadings back(Loadings onOutputs) {
      return onOutputs.map(
          weights -> {
            DMatrixRMaj wide = new DMatrixRMaj(weights.numRows, width);
            CommonOps_DDRM.insert(
                weights, wide, Rows.all(weights.numRows), weights.numRows, kept(), weights.numCols);
            return wide;
          });
    }
  }

  /** Provides {@code stride:N}. */
  public static final class Provider extends AbstractTransformProvider {
    public Provider() {
      super("stride", "stride:N keeps every Nth feature", Stride::new, 2);
    }
  }
}
