package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.PrincipalAxes;

/**
 * Weighted ridge regression of many targets on the same inputs, with a free intercept for each. One
 * eigendecomposition serves every target and every penalty.
 *
 * <p>Most lags of a look-back tell nothing, and the cells largely agree on which. So the penalty on
 * a lag bin is divided by its {@link #relevance}.
 */
final class PopulationRidge {
  /** As a share of the mean power. */
  private static final double ADDED_POWER = 0.02;

  private final double[] inputMeans;
  private final double[] targetMeans;

  /**
   * Of the inputs times the roots of their relevance. The axes have those factors too, and so apply
   * to the inputs as they are.
   */
  private final Eigen scatter;

  /** The products of the inputs with the targets, as (target, principal axis). */
  private final DMatrixRMaj products;

  /**
   * Takes a row of inputs and of targets for each weight, and changes none of them.
   *
   * @param bins the inputs are ordered (lag bin, feature)
   * @param weights not all 0
   */
  PopulationRidge(Vectors inputs, int bins, Vectors targets, double[] weights) {
    inputMeans = means(inputs, weights);
    targetMeans = means(targets, weights);
    DMatrixRMaj scaled = scaled(inputs, inputMeans, weights);
    DMatrixRMaj scaledTargets = scaled(targets, targetMeans, weights);
    DMatrixRMaj triggered = Blas.transposedTimes(scaledTargets, scaled);
    double[] relevance =
        relevance(triggered, Moments.of(Vectors.of(scaledTargets)).deviation(), bins);
    double[] factors = new double[inputs.width()];
    Arrays.setAll(factors, column -> Math.sqrt(relevance[column / (factors.length / bins)]));
    scatter =
        PrincipalAxes.ofScatter(Vectors.of(Dense.scaleColumns(scaled, factors)), weights.length);
    Dense.scaleColumns(scatter.vectors(), factors);
    products = Blas.timesTransposed(triggered, scatter.vectors());
  }

  /**
   * Each lag bin's power in the triggered averages, less that of the weakest bin, which stands for
   * the noise. A little is added so that no bin is ruled out, and the mean is then scaled to 1.
   *
   * @param triggered as (target, input)
   * @param deviations the targets', which give each the same say
   */
  private static double[] relevance(DMatrixRMaj triggered, double[] deviations, int bins) {
    double[] power = new double[bins];
    for (int target = 0; target < deviations.length; target++) {
      for (int column = 0; column < triggered.numCols && deviations[target] > 0; column++) {
        double value = triggered.unsafe_get(target, column) / deviations[target];
        power[column / (triggered.numCols / bins)] += value * value;
      }
    }
    double mean = Arrays.stream(power).average().orElseThrow();
    double noise = Arrays.stream(power).min().orElseThrow() - ADDED_POWER * mean;
    return Arrays.stream(power).map(own -> mean > 0 ? (own - noise) / (mean - noise) : 1).toArray();
  }

  private static double[] means(Vectors vectors, double[] weights) {
    double total = Arrays.stream(weights).sum();
    return Arrays.stream(Dense.weightedSum(vectors, weights)).map(sum -> sum / total).toArray();
  }

  private static DMatrixRMaj scaled(Vectors vectors, double[] means, double[] weights) {
    return Dense.scaleRows(Moments.centred(vectors, means).toMatrix(), i -> Math.sqrt(weights[i]));
  }

  /** A new matrix, as (target, input). The penalty is on squared weights, and may be infinite. */
  DMatrixRMaj weights(double penalty) {
    return Blas.times(shrunk(products, scatter.values(), penalty), scatter.vectors());
  }

  private static DMatrixRMaj shrunk(DMatrixRMaj products, double[] variances, double penalty) {
    return Dense.scaleColumns(
        products.copy(),
        Arrays.stream(variances).map(variance -> 1 / (variance + penalty)).toArray());
  }

  /** For any penalty, a new matrix of the targets that it predicts, as (target, row). */
  DoubleFunction<DMatrixRMaj> predictions(Vectors inputs) {
    DMatrixRMaj coordinates =
        Blas.timesTransposed(Moments.centred(inputs, inputMeans).toMatrix(), scatter.vectors());
    // The function must not hold on to the axes, which are as large as the inputs.
    double[] offsets = targetMeans;
    double[] variances = scatter.values();
    DMatrixRMaj along = products;
    return penalty -> {
      DMatrixRMaj predicted = Blas.timesTransposed(shrunk(along, variances, penalty), coordinates);
      for (int at = 0; at < predicted.getNumElements(); at++) {
        predicted.data[at] += offsets[at / predicted.numCols];
      }
      return predicted;
    };
  }
}
