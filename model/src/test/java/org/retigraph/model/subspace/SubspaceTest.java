package org.retigraph.model.subspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.TestExamples;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Related;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.RidgePath;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;

class SubspaceTest {
  private static List<Split> splits(Examples examples) {
    return Splitter.blocked(3).split(examples.nodes().times(), examples.labels(), 4);
  }

  private static Subspace of(Examples examples) {
    return Subspace.of(examples, splits(examples), 0).orElseThrow();
  }

  private static Examples sharingWith(Examples own, Labels related) {
    return new Examples(
        own.nodes(),
        own.labels(),
        true,
        Optional.empty(),
        List.of(new Related(related, 3)),
        new SharedWork());
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 300})
  void theFirstDirectionIsARidgeFilter(int width) {
    Examples examples = TestExamples.threshold(200, width, 0.5, 1);
    double[] found = Dense.row(of(examples).directions(), 0);
    DMatrixRMaj labels = new DMatrixRMaj(examples.labels().shares());
    RidgePath path = RidgePath.of(examples.vectors(), Vectors.of(labels), Vectors.ones(200));
    double scatter = 200 * Moments.of(examples.vectors()).totalVariance();
    assertThat(PenaltySettings.DEFAULT.penalties())
        .anyMatch(
            penalty ->
                Dense.correlation(path.coefficients(penalty * scatter).data, found) > 1 - 1e-9);
  }

  @Test
  void excitatoryAndSuppressiveDirectionsAreFoundAndEveryFoldAgreesOnThem() {
    Examples examples =
        TestExamples.firing(
            8000,
            20,
            f -> 0.15 * Math.exp(0.5 * f[0]) * (f[1] * f[1] + f[2] * f[2]) / (1 + 2 * f[3] * f[3]),
            0);
    Subspace subspace = of(examples);
    assertThat(subspace.directions().numRows).isEqualTo(4);
    DMatrixRMaj planted = Dense.rows(CommonOps_DDRM.identity(20), Rows.all(4));
    assertThat(
            DoubleStream.of(
                    Dense.squaredLengths(
                        Dense.outside(planted, Dense.orthonormalRows(subspace.directions()))))
                .boxed())
        .allMatch(missed -> missed < 0.15);
    DMatrixRMaj byAll =
        CommonOps_DDRM.transpose(
            Dense.project(examples.vectors(), subspace.directions()).toMatrix(), null);
    DMatrixRMaj byFolds = CommonOps_DDRM.transpose(subspace.examples().vectors().toMatrix(), null);
    for (int k = 0; k < 4; k++) {
      assertThat(Dense.correlation(Dense.row(byAll, k), Dense.row(byFolds, k))).isGreaterThan(0.95);
    }
  }

  /** On the nodes that it was fitted to, this filter of noise correlates with the labels by 0.7. */
  @Test
  void placesOweNothingToTheirOwnLabels() {
    double sum = 0;
    for (int seed = 0; seed < 20; seed++) {
      Subspace subspace = of(TestExamples.firing(100, 100, f -> 0.3, seed));
      DMatrixRMaj places = CommonOps_DDRM.transpose(subspace.examples().vectors().toMatrix(), null);
      sum += Dense.correlation(Dense.row(places, 0), subspace.examples().labels().shares());
    }
    assertThat(sum / 20).isBetween(-0.1, 0.1);
  }

  @Test
  void aCellGetsTheSameSubspaceAfterAnotherHasDoneTheSharedWork() {
    Examples first = TestExamples.threshold(300, 15, 0.5, 1);
    Labels other = TestExamples.threshold(300, 15, -0.5, 1).labels();
    of(first);
    assertThat(
            of(new Examples(
                    first.nodes(), other, true, Optional.empty(), List.of(), first.shared()))
                .directions()
                .data)
        .isEqualTo(of(Examples.of(first.nodes(), other)).directions().data);
  }

  @Test
  void aRelatedTargetLendsItsFilter() {
    Examples own = TestExamples.firing(400, 40, f -> f[1] > 0 ? 0.15 : 0.05, 2);
    Labels similar = TestExamples.firing(400, 40, f -> f[1] > 0 ? 0.9 : 0, 2).labels();
    Examples helped = sharingWith(own, similar);
    assertThat(Dense.unitRows(of(helped).directions()).get(0, 1))
        .isGreaterThan(Dense.unitRows(of(own).directions()).get(0, 1) + 0.2);
  }

  @Test
  void aRelatedTargetWithAnotherFilterIsIgnored() {
    Examples own = TestExamples.firing(400, 40, f -> f[1] > 0 ? 0.4 : 0.05, 2);
    Labels other = TestExamples.firing(400, 40, f -> f[2] > 0 ? 0.9 : 0, 2).labels();
    Examples misled = sharingWith(own, other);
    assertThat(of(misled).directions().data).isEqualTo(of(own).directions().data);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 20, 100})
  void featuresThatNeverVaryHaveNoSubspace(int width) {
    Examples examples =
        TestExamples.withFeatures(TestExamples.threshold(60, 2, 0, 0), new DMatrixRMaj(60, width));
    assertThat(Subspace.of(examples, splits(examples), 0)).isEmpty();
  }
}
