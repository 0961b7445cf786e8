package org.retigraph.model.baseline.ridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.TestExamples;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.baseline.linear.LinearContract;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Moments;
import org.retigraph.model.linalg.Dense;

class RidgeTest extends LinearContract {
  @Override
  protected TrainerProvider<PenaltySettings> provider() {
    return new Ridge.Provider();
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 40})
  void pointsWhereTheNormalEquationsDo(int width) {
    Examples examples = TestExamples.threshold(23, width, 0.6, 1);
    ClassWeights weights = examples.weights();
    double[] mean = Moments.of(examples.vectors()).mean();
    Dense.addScaled(mean, 1.0 / 23, weightedSum(examples, weights::total));
    DMatrixRMaj centred = Moments.centred(examples.vectors(), mean).toMatrix();
    DMatrixRMaj weighted = Dense.scaleRows(centred.copy(), weights::total);
    DMatrixRMaj normal = CommonOps_DDRM.multTransA(weighted, centred, null);
    CommonOps_DDRM.addEquals(
        normal, PENALTY * CommonOps_DDRM.trace(normal), CommonOps_DDRM.identity(width));
    double[] right = weightedSum(examples, i -> weights.firing()[i] - weights.silent()[i]);
    DMatrixRMaj expected = new DMatrixRMaj(width, 1);
    CommonOps_DDRM.solve(normal, DMatrixRMaj.wrap(width, 1, right), expected);
    assertThat(unit(filterOf(examples))).containsExactly(unit(expected.data), within(1e-9));
  }
}
