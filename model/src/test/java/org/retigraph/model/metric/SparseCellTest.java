package org.retigraph.model.metric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.model.Model;
import org.retigraph.model.TestExamples;
import org.retigraph.model.Trainer;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.baseline.ridge.Ridge;
import org.retigraph.model.bglr.BglrProvider;
import org.retigraph.model.bglr.BglrSettings;
import org.retigraph.model.data.Examples;
import org.retigraph.model.glmnn.GlmnnProvider;
import org.retigraph.model.glmnn.GlmnnSettings;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;

/** Simulated cells that fire in a twentieth of the frames, behind many features of noise. */
class SparseCellTest {
  private static double linear(double[] f) {
    return 0.035 * Math.exp(0.9 * f[0]);
  }

  private static double complex(double[] f) {
    return 0.04 * (f[0] * f[0] + f[1] * f[1]);
  }

  private record Rates(double missed, double falseAlarms) {
    double balancedAccuracy() {
      return 1 - (missed + falseAlarms) / 2;
    }
  }

  private static Rates rates(
      Trainer trainer, int width, ToDoubleFunction<double[]> cell, Tuning.Goal goal) {
    Model model =
        Tuning.train(
                trainer, TestExamples.firing(3000, width, cell, 1), Splitter.blocked(0), goal, 0)
            .fit()
            .model();
    Examples fresh = TestExamples.firing(6000, width, cell, 2);
    double[] scores = Tuning.restore(trainer, model.state()).score(fresh.nodes());
    return new Rates(
        Arrays.stream(fresh.labels().nodes(true))
            .mapToDouble(i -> scores[i] < 0 ? 1 : 0)
            .average()
            .orElseThrow(),
        Arrays.stream(fresh.labels().nodes(false))
            .mapToDouble(i -> scores[i] < 0 ? 0 : 1)
            .average()
            .orElseThrow());
  }

  private static Rates rates(Trainer trainer, int width, ToDoubleFunction<double[]> cell) {
    return rates(trainer, width, cell, Tuning.Goal.BALANCED_ACCURACY);
  }

  static Stream<Named<Trainer>> learners() {
    return Stream.of(
        Named.of("bglr", new BglrProvider().create(BglrSettings.DEFAULT, GraphSettings.DEFAULT)),
        Named.of(
            "glmnn-sdp",
            new GlmnnProvider.Sdp().create(GlmnnSettings.DEFAULT, GraphSettings.DEFAULT)),
        Named.of(
            "glmnn-gdpa",
            new GlmnnProvider.Gdpa().create(GlmnnSettings.DEFAULT, GraphSettings.DEFAULT)));
  }

  @ParameterizedTest
  @MethodSource("learners")
  void aGraphKeepsUpWithRidgeOnALinearCell(Trainer trainer) {
    Rates graph = rates(trainer, 150, SparseCellTest::linear);
    assertThat(Math.max(graph.missed(), graph.falseAlarms())).isLessThan(0.55);
    assertThat(graph.balancedAccuracy())
        .isGreaterThan(
            rates(new Ridge(PenaltySettings.DEFAULT), 150, SparseCellTest::linear)
                    .balancedAccuracy()
                - 0.02);
  }

  @Test
  void bglrIsAheadOfRidgeOnAComplexCell() {
    Trainer trainer = new BglrProvider().create(BglrSettings.DEFAULT, GraphSettings.DEFAULT);
    assertThat(rates(trainer, 20, SparseCellTest::complex).balancedAccuracy())
        .isGreaterThan(
            rates(new Ridge(PenaltySettings.DEFAULT), 20, SparseCellTest::complex)
                    .balancedAccuracy()
                + 0.1);
  }

  @Test
  void aFixedPenaltyStillGetsAThresholdUnlessThatIsSwitchedOff() {
    Trainer fixed = new BglrProvider().create(BglrSettings.withMu(40_000), GraphSettings.DEFAULT);
    Rates tuned = rates(fixed, 150, SparseCellTest::linear);
    assertThat(Math.max(tuned.missed(), tuned.falseAlarms())).isLessThan(0.6);
    assertThat(rates(fixed, 150, SparseCellTest::linear, Tuning.Goal.RANKING).missed())
        .isGreaterThan(0.8);
  }
}
