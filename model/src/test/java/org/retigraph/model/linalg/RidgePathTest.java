package org.retigraph.model.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;

class RidgePathTest {
  private static final double PENALTY = 2.5;

  private final SplittableRandom random = new SplittableRandom(1);

  private Vectors offCentre(int rows, int columns) {
    DMatrixRMaj matrix = Dense.gaussian(rows, columns, random);
    CommonOps_DDRM.add(matrix, 0.7);
    return Vectors.of(matrix);
  }

  private static Vectors withIntercept(Vectors inputs) {
    Vectors ones = Vectors.of(DMatrixRMaj.wrap(inputs.count(), 1, Vectors.ones(inputs.count())));
    return Vectors.sideBySide(List.of(inputs, ones));
  }

  /** The slow twin solves the normal equations. Columns beyond the penalties have none. */
  private static DMatrixRMaj solve(
      Vectors design, Vectors outputs, double[] weights, double[] penalties) {
    DMatrixRMaj weighted = Dense.scaleRows(design.toMatrix(), i -> weights[i]);
    DMatrixRMaj normal = CommonOps_DDRM.multTransA(weighted, design.toMatrix(), null);
    IntStream.range(0, penalties.length).forEach(k -> normal.add(k, k, penalties[k]));
    DMatrixRMaj solution = new DMatrixRMaj(design.width(), outputs.width());
    CommonOps_DDRM.solve(
        normal, CommonOps_DDRM.multTransA(weighted, outputs.toMatrix(), null), solution);
    return solution;
  }

  private static double[] penalties(double[] relevance) {
    return Arrays.stream(relevance).map(own -> PENALTY / own).toArray();
  }

  private static void assertSolves(RidgePath path, int columns, DMatrixRMaj solution) {
    double[] found = CommonOps_DDRM.transpose(path.coefficients(PENALTY), null).data;
    assertThat(found)
        .hasSize(solution.numCols * columns)
        .containsExactly(Arrays.copyOf(solution.data, found.length), within(1e-9));
  }

  private static RidgePath ofScatter(Vectors inputs, Vectors outputs, double penalty) {
    SymmetricMatrix scatter = SymmetricMatrix.zero(inputs.width());
    for (int row = 0; row < inputs.count(); row++) {
      scatter.addOuter(1, inputs.read(new int[] {row}).data);
    }
    return RidgePath.ofScatter(
        scatter, Blas.transposedTimes(outputs.toMatrix(), inputs.toMatrix()), penalty);
  }

  /** White inputs, very unequal ones, ones of low rank, and ones that are all 0. */
  @ParameterizedTest
  @CsvSource({"400,1,1", "400,0.97,1", "400,0.97,3", "5,1,2", "400,0.001,1", "400,0,1"})
  void lanczosFitsAsAllEigenpairsDo(int rows, double decay, int count) {
    double[] sizes = IntStream.rangeClosed(1, 201).mapToDouble(k -> Math.pow(decay, k)).toArray();
    Vectors uncentred = offCentre(rows, 201).rescaled(new double[201], sizes);
    Vectors inputs = Moments.centred(uncentred, Moments.of(uncentred).mean());
    Vectors outputs = offCentre(rows, count);
    double weakest = 1e-6 * rows * Moments.of(inputs).totalVariance();
    RidgePath exact = RidgePath.of(inputs, outputs, Vectors.ones(rows));
    RidgePath path = ofScatter(inputs, outputs, weakest);
    double[] penalties = {1e6 * weakest, 1e3 * weakest, weakest};
    assertThat(Dense.project(inputs, path.coefficients(penalties)).toMatrix().data)
        .containsExactly(
            Dense.project(inputs, exact.coefficients(penalties)).toMatrix().data, within(1e-5));
    assertThat(path.leadingShare(penalties[0]))
        .isCloseTo(exact.leadingShare(penalties[0]), within(1e-6));
  }

  /** The last shape is read in several blocks. */
  @ParameterizedTest
  @CsvSource({"23,6,3", "9,14,3", "10,15,1", "300,520,20"})
  void everyFormSolvesItsNormalEquations(int rows, int columns, int count) {
    Vectors inputs = offCentre(rows, columns);
    Vectors outputs = offCentre(rows, count);
    Vectors fresh = offCentre(5, columns);
    double[] weights = random.doubles(rows, 0, 2).toArray();
    weights[0] = 0;
    double[] equal = penalties(Vectors.ones(columns));
    double[] relevance = random.doubles(columns, 0.1, 3).toArray();

    assertSolves(
        RidgePath.of(inputs, outputs, weights),
        columns,
        solve(withIntercept(inputs), outputs, weights, equal));
    assertSolves(
        ofScatter(inputs, outputs, PENALTY),
        columns,
        solve(inputs, outputs, Vectors.ones(rows), equal));

    RidgePath path = RidgePath.of(inputs, outputs, weights, (products, centred) -> relevance);
    DMatrixRMaj solution = solve(withIntercept(inputs), outputs, weights, penalties(relevance));
    assertSolves(path, columns, solution);
    assertThat(path.predictions(fresh).apply(PENALTY).data)
        .containsExactly(
            CommonOps_DDRM.multTransAB(solution, withIntercept(fresh).toMatrix(), null).data,
            within(1e-9));
  }

  @Test
  void constantInputsAndAnInfinitePenaltyPredictTheWeightedMean() {
    Vectors outputs = Vectors.of(new DMatrixRMaj(new double[] {1, 2, 6}));
    double[] weights = {1, 1, 2};
    Vectors constant = Vectors.of(new DMatrixRMaj(new double[] {0.1, 0.1, 0.1}));
    RidgePath flat = RidgePath.of(constant, outputs, weights);
    assertThat(flat.coefficients(0).data).containsExactly(0);
    assertThat(flat.leadingShare(1)).isEqualTo(1);
    assertThat(flat.predictions(outputs).apply(0).data).containsOnly(3.75);
    assertThat(
            RidgePath.of(outputs, outputs, weights)
                .predictions(outputs)
                .apply(Double.POSITIVE_INFINITY)
                .data)
        .containsOnly(3.75);
  }
}
