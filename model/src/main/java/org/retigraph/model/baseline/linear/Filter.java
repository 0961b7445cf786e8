package org.retigraph.model.baseline.linear;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.RidgePath;

/** The linear function {@code weights . (f - origin) + offset}. */
public record Filter(double[] weights, double[] origin, double offset) {
  /**
   * Weighted least squares of 2p - 1 on the features, with p the firing probability, for any
   * penalty as a fraction of the total variance.
   *
   * <p>A penalty also shrinks the filter as a whole. The AUC by which the penalty is chosen is
   * blind to that, but the predicted values would be too small. So each filter is scaled up to undo
   * the shrinkage along the first principal axis.
   */
  public static DoubleFunction<Filter> ridge(Vectors vectors, ClassWeights weights) {
    double[] totals = IntStream.range(0, weights.count()).mapToDouble(weights::total).toArray();
    DMatrixRMaj targets = new DMatrixRMaj(totals.length, 1);
    Arrays.setAll(targets.data, node -> 2 * weights.target(node) - 1);
    RidgePath path = RidgePath.of(vectors, Vectors.of(targets), totals);
    double offset =
        ClassWeights.contrast(
            Arrays.stream(weights.firing()).sum(), Arrays.stream(weights.silent()).sum());
    return fraction -> {
      double penalty = fraction * path.totalScatter();
      DMatrixRMaj filter =
          Dense.scaleRows(path.coefficients(penalty), row -> 1 / path.leadingShare(penalty));
      return new Filter(filter.data, path.inputMeans(), offset);
    };
  }

  public static Filter restore(State state) {
    double[] weights = state.finite().vector("weights");
    return new Filter(weights, state.vector("origin", weights.length), state.number("offset"));
  }

  State state() {
    return State.EMPTY.with("weights", weights).with("origin", origin).with("offset", offset);
  }

  /** A new matrix of one row. */
  DMatrixRMaj row() {
    return Dense.asRow(weights.clone());
  }

  public double[] apply(Vectors vectors) {
    return Arrays.stream(Dense.project(Moments.centred(vectors, origin), row()).toMatrix().data)
        .map(value -> value + offset)
        .toArray();
  }
}
