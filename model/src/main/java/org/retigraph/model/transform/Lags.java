package org.retigraph.model.transform;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/** The vectors of the last {@code count} frames side by side, the newest first. */
public record Lags(int count) implements Transform, FittedTransform {
  /** A view whose row t is row {@code t - lag}, wrapping round. */
  public static Vectors delayed(Vectors timeline, int lag) {
    return timeline.select(
        IntStream.range(0, timeline.count())
            .map(row -> Math.floorMod(row - lag, timeline.count()))
            .toArray());
  }

  @Override
  public int reach() {
    return count - 1;
  }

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
    return Vectors.sideBySide(
        IntStream.range(0, count).mapToObj(lag -> delayed(timeline, lag)).toList());
  }

  @Override
  public State state() {
    return State.EMPTY;
  }

  @Override
  public Units units(Units input) {
    return input.repeated(count);
  }

  @Override
  public Loadings back(Loadings onOutputs) {
    List<DMatrixRMaj> outputs = onOutputs.byLag();
    int directions = outputs.get(0).numRows;
    int width = outputs.get(0).numCols / count;
    List<DMatrixRMaj> inputs =
        Stream.generate(() -> new DMatrixRMaj(directions, width))
            .limit((long) outputs.size() + reach())
            .toList();
    for (int later = 0; later < outputs.size(); later++) {
      for (int lag = 0; lag < count && directions > 0; lag++) {
        CommonOps_DDRM.addEquals(
            inputs.get(later + lag),
            CommonOps_DDRM.extract(
                outputs.get(later), 0, directions, lag * width, (lag + 1) * width));
      }
    }
    return new Loadings(inputs, onOutputs.signed());
  }

  /** Provides {@code lags:N}. */
  public static final class Provider extends AbstractTransformProvider {
    public Provider() {
      super("lags", "lags:N sets the last N frames' vectors side by side", Lags::new, 3);
    }
  }
}
