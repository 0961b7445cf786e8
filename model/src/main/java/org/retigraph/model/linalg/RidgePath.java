package org.retigraph.model.linalg;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;

/**
 * Ridge regression of many outputs on the same inputs. One eigendecomposition, of the inputs'
 * scatter or of their Gram matrix if that is smaller, serves every output and every penalty.
 *
 * <p>A penalty multiplies the squared coefficients, is added to the weighted sum of squared errors,
 * and may be infinite. The inputs are read in blocks, and held whole only if they have more columns
 * than rows.
 */
public final class RidgePath {
  private final double[] inputMeans;
  private final double[] outputMeans;

  /**
   * Of the inputs times the roots of their relevance. The axes have those factors too, and so apply
   * to the inputs as they are.
   */
  private final Eigen scatter;

  /** The products of the inputs with the outputs, as (output, principal axis). */
  private final DMatrixRMaj products;

  /** Says which inputs to penalise less. */
  @FunctionalInterface
  public interface Relevance {
    /**
     * For each input, a positive number by which its penalty is divided.
     *
     * @param products of the centred inputs with the outputs, as (output, input)
     * @param outputs centred, and each row times the root of its weight
     */
    double[] of(DMatrixRMaj products, Vectors outputs);
  }

  private static final Relevance EQUAL = (products, outputs) -> Vectors.ones(products.numCols);

  private RidgePath(
      double[] inputMeans, double[] outputMeans, Eigen scatter, DMatrixRMaj products) {
    this.inputMeans = inputMeans;
    this.outputMeans = outputMeans;
    this.scatter = scatter;
    this.products = Blas.timesTransposed(products, scatter.vectors());
  }

  /** With a free intercept for each output. There is a weight for each row, and not all are 0. */
  public static RidgePath of(Vectors inputs, Vectors outputs, double[] weights) {
    return of(inputs, outputs, weights, EQUAL);
  }

  /** The same, with a penalty that differs between the inputs. */
  public static RidgePath of(
      Vectors inputs, Vectors outputs, double[] weights, Relevance relevance) {
    return about(
        inputs, means(inputs, weights), outputs, means(outputs, weights), weights, relevance);
  }

  /** Without intercepts or weights, for inputs and outputs that are centred already. */
  public static RidgePath throughOrigin(Vectors inputs, Vectors outputs) {
    return about(
        inputs,
        new double[inputs.width()],
        outputs,
        new double[outputs.width()],
        Vectors.ones(inputs.count()),
        EQUAL);
  }

  /**
   * For outputs of mean 0, where the inputs' axes are known. The errors are averaged, not summed.
   *
   * @param covariances of the outputs with the inputs, as (output, input)
   */
  public static RidgePath ofMoments(PrincipalAxes inputs, DMatrixRMaj covariances) {
    return new RidgePath(
        inputs.mean(),
        new double[covariances.numRows],
        new Eigen(inputs.variances(), inputs.axes()),
        covariances);
  }

  private static RidgePath about(
      Vectors inputs,
      double[] inputMeans,
      Vectors outputs,
      double[] outputMeans,
      double[] weights,
      Relevance relevance) {
    Vectors targets = Dense.weighted(Moments.centred(outputs, outputMeans), weights);
    DMatrixRMaj products = new DMatrixRMaj(outputs.width(), inputs.width());
    Dense.weighted(Moments.centred(inputs, inputMeans), weights)
        .forEachBlock(
            (block, first) -> {
              int[] rows = IntStream.range(first, first + block.numRows).toArray();
              CommonOps_DDRM.addEquals(products, Blas.transposedTimes(targets.read(rows), block));
            });
    double[] factors = Arrays.stream(relevance.of(products, targets)).map(Math::sqrt).toArray();
    Eigen scatter =
        PrincipalAxes.ofScatter(
            Dense.weighted(inputs.rescaled(inputMeans, factors), weights), weights.length);
    Dense.scaleColumns(scatter.vectors(), factors);
    return new RidgePath(inputMeans, outputMeans, scatter, products);
  }

  /** Summing from the first row keeps constant columns exactly constant. */
  private static double[] means(Vectors vectors, double[] weights) {
    double[] means = vectors.read(new int[] {0}).data;
    double[] sums = Dense.weightedSum(Moments.centred(vectors, means), weights);
    Dense.addScaled(means, 1 / Arrays.stream(weights).sum(), sums);
    return means;
  }

  /** The point from which the coefficients measure the inputs. The array is shared. */
  public double[] inputMeans() {
    return inputMeans;
  }

  /** The sum of the scatter's eigenvalues, which gives penalties their scale. */
  public double totalScatter() {
    return Arrays.stream(scatter.values()).sum();
  }

  /** The share of the coefficient along the first principal axis that a penalty leaves. */
  public double leadingShare(double penalty) {
    return scatter.values().length == 0 ? 1 : 1 / (1 + penalty / scatter.values()[0]);
  }

  /** A new matrix, as (output, input). */
  public DMatrixRMaj coefficients(double penalty) {
    return Blas.times(alongAxes(penalty), scatter.vectors());
  }

  /** The coefficients as a new matrix of (output, principal axis). */
  public DMatrixRMaj alongAxes(double penalty) {
    return shrunk(products, scatter.values(), penalty);
  }

  private static DMatrixRMaj shrunk(DMatrixRMaj products, double[] values, double penalty) {
    return Dense.scaleColumns(
        products.copy(), Arrays.stream(values).map(value -> 1 / (value + penalty)).toArray());
  }

  /** For any penalty, a new matrix of the outputs that it predicts, as (output, row). */
  public DoubleFunction<DMatrixRMaj> predictions(Vectors inputs) {
    DMatrixRMaj coordinates =
        Dense.project(Moments.centred(inputs, inputMeans), scatter.vectors()).toMatrix();
    // The function must not hold on to the axes, which are as large as the inputs.
    double[] offsets = outputMeans;
    double[] values = scatter.values();
    DMatrixRMaj along = products;
    return penalty -> {
      DMatrixRMaj predicted = Blas.timesTransposed(shrunk(along, values, penalty), coordinates);
      for (int at = 0; at < predicted.getNumElements(); at++) {
        predicted.data[at] += offsets[at / predicted.numCols];
      }
      return predicted;
    };
  }
}
