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
 *
 * <p>A few outputs need only a few eigenpairs, namely those within the Krylov space of their
 * products with the inputs. Where the scatter is given, {@link Lanczos} finds just those.
 */
public final class RidgePath {
  /** The error of the fitted values, as a share of their size, that no score would show. */
  private static final double TOLERANCE = 1e-6;

  /**
   * The same for the weakest of many penalties that are compared. The others then do far better.
   */
  private static final double AMONG_MANY = 1e-3;

  /** Up to this size, or this many inputs to an output, all eigenpairs are found as quickly. */
  private static final int SMALL = 160;

  private static final int FEW_PER_OUTPUT = 50;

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
    double[] inputMeans = means(inputs, weights);
    double[] outputMeans = means(outputs, weights);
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

  /**
   * From the scatter of centred inputs, and their products with outputs of mean 0.
   *
   * @param products as (output, input)
   * @param penalties the path holds for the least of them and all above it
   */
  public static RidgePath ofScatter(
      SymmetricMatrix scatter, DMatrixRMaj products, double... penalties) {
    double least = Arrays.stream(penalties).min().orElseThrow();
    return scatter.asOperator(
        operator -> {
          try (Lanczos lanczos = new Lanczos(operator, products)) {
            return downTo(least, penalties.length > 1 ? AMONG_MANY : TOLERANCE, lanczos);
          }
        });
  }

  /**
   * The same, for a Lanczos process on the scatter that starts from the products. It is continued
   * as far as this penalty needs. At weaker ones the path is rough, until it is asked for again.
   *
   * @param tolerance a bound on the error of the fitted values, as a share of their size
   */
  public static RidgePath downTo(double penalty, double tolerance, Lanczos lanczos) {
    DMatrixRMaj products = lanczos.start();
    if (products.numCols <= Math.max(SMALL, FEW_PER_OUTPUT * products.numRows)) {
      return centred(lanczos.exact(), products);
    }
    boolean growing = lanczos.count() > 0 || lanczos.step();
    Eigen small = lanczos.largest(lanczos.count());
    while (growing && !solves(lanczos, small, penalty, tolerance)) {
      // A check costs more than a step, so each one waits for the basis to grow by a fifth.
      int wanted = lanczos.count() * 6 / 5;
      while (growing && lanczos.count() <= wanted) {
        growing = lanczos.step();
      }
      small = lanczos.largest(lanczos.count());
    }
    return centred(lanczos.expand(small), products);
  }

  /**
   * With a residual r, the fitted values' squared error is at most {@code |r|^2 / penalty}. The
   * largest eigenvalue's error is quadratic in its own residual.
   */
  private static boolean solves(Lanczos lanczos, Eigen small, double penalty, double tolerance) {
    DMatrixRMaj products = lanczos.reduce(lanczos.start());
    DMatrixRMaj solution = centred(small, products).coefficients(penalty);
    double fitted = Dense.dot(solution.data, products.data);
    double largest = small.values()[0];
    return lanczos.residual(solution) <= tolerance * tolerance * penalty * fitted
        && lanczos.residual(Dense.rows(small.vectors(), new int[] {0}))
            <= TOLERANCE * largest * largest;
  }

  private static RidgePath centred(Eigen scatter, DMatrixRMaj products) {
    return new RidgePath(
        new double[products.numCols],
        new double[products.numRows],
        scatter.above(PrincipalAxes.NOISE),
        products);
  }

  /** Summing from the first row keeps constant columns exactly constant. */
  private static double[] means(Vectors vectors, double[] weights) {
    double[] means = vectors.read(new int[] {0}).data;
    double[] sums = Dense.weightedSum(Moments.centred(vectors, means), weights);
    Dense.addScaled(means, 1 / Arrays.stream(weights).sum(), sums);
    return means;
  }

  /** The share of the coefficient along the first principal axis that a penalty leaves. */
  public double leadingShare(double penalty) {
    return scatter.values().length == 0 ? 1 : 1 / (1 + penalty / scatter.values()[0]);
  }

  /** A new matrix, as (output, input), with the outputs of one penalty after another. */
  public DMatrixRMaj coefficients(double... penalties) {
    return Blas.times(
        Arrays.stream(penalties)
            .mapToObj(penalty -> shrunk(products, scatter.values(), penalty))
            .reduce(Dense::stack)
            .orElseThrow(),
        scatter.vectors());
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
