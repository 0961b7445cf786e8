package org.retigraph.model.baseline.linear;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.RidgePath;
import org.retigraph.model.linalg.Span;
import org.retigraph.model.scatter.ClassScatters;
import org.retigraph.model.scatter.WeightedScatter;

/** {@link Filter}s that differ only in their weights, which are a row for each. */
record Filters(DMatrixRMaj weights, double[] origin, double offset) {
  /**
   * Weighted least squares of 2p - 1 on the features, with p the firing probability, for some
   * penalties as fractions of the total variance.
   *
   * <p>A penalty also shrinks the filter as a whole. The AUC by which the penalty is chosen is
   * blind to that, but the predicted values would be too small. So each filter is scaled up to undo
   * the shrinkage along the first principal axis.
   */
  static Filters ridge(
      Span span, ClassScatters classes, ClassWeights weights, List<Double> fractions) {
    double firing = Arrays.stream(weights.firing()).sum();
    double silent = Arrays.stream(weights.silent()).sum();
    WeightedScatter sums = classes.weighing(firing, silent);
    DMatrixRMaj products =
        Dense.scaleRows(classes.contrast(), row -> 2 * firing * silent / (firing + silent));
    double trace = sums.scatter().trace();
    double[] penalties = fractions.stream().mapToDouble(fraction -> fraction * trace).toArray();
    RidgePath path = RidgePath.ofScatter(sums.scatter(), products, penalties);
    DMatrixRMaj filters =
        Dense.scaleRows(path.coefficients(penalties), k -> 1 / path.leadingShare(penalties[k]));
    return new Filters(
        span.expand(filters), span.vectorAt(sums.mean()), ClassWeights.contrast(firing, silent));
  }

  Filter get(int row) {
    return new Filter(Dense.row(weights, row), origin, offset);
  }

  /** A new matrix, as (filter, vector). */
  DMatrixRMaj apply(Vectors vectors) {
    DMatrixRMaj outputs = Dense.project(Moments.centred(vectors, origin), weights).toMatrix();
    CommonOps_DDRM.add(outputs, offset);
    return CommonOps_DDRM.transpose(outputs, null);
  }
}
