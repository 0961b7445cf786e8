package org.retigraph.model.glmnn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Optional;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.ReferenceCase;
import org.retigraph.model.SolverReport;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.data.Examples;

class SdpTest extends GlmnnContract {
  @Override
  protected TrainerProvider<GlmnnSettings> provider() {
    return new GlmnnProvider.Sdp();
  }

  @Override
  protected Glmnn.Method method() {
    return Glmnn.Method.SDP;
  }

  private SolverReport proved(Examples examples, GlmnnSettings settings) {
    SolverReport report = report(examples, settings);
    assertThat(report.converged()).isTrue();
    assertThat(report.gap()).isBetween(0.0, 1e-3);
    return report;
  }

  private void assertMatchesClarabel(String name) {
    ReferenceCase problem = ReferenceCase.named(name);
    SolverReport report = proved(problem.training(), PLAIN);
    assertThat(problem.expected("glmnn_sdp_optimum"))
        .isBetween(report.lowerBound(), report.objective());
  }

  @Test
  void matchesClarabelOnTheSyntheticCase() {
    assertMatchesClarabel("synthetic");
  }

  @Tag("reference")
  @ParameterizedTest
  @ValueSource(strings = {"medium", "large"})
  void matchesClarabelOnRealFeatures(String name) {
    assertMatchesClarabel(name);
  }

  /** Here V's eigenvalues span ten orders of magnitude, and Clarabel's answer is not optimal. */
  @Tag("reference")
  @Test
  void beatsClarabelOnNearlyDependentFeatures() {
    ReferenceCase problem = ReferenceCase.named("small");
    assertThat(proved(problem.training(), PLAIN).objective())
        .isLessThan(problem.expected("glmnn_sdp_optimum"));
  }

  @Property(seed = "1", tries = 30)
  void closesTheGapWithAnyWeights(
      @ForAll @IntRange(min = 2, max = 50) int width, @ForAll @IntRange(max = 999) int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    proved(
        joined(30, width, seed),
        new GlmnnSettings(
            Math.exp(random.nextDouble(-2, 2)),
            Math.exp(random.nextDouble(-3, 3)),
            Optional.of(Math.exp(random.nextDouble(-2, 5))),
            true,
            Optional.empty()));
  }

  @Test
  void withoutAPenaltyNoColumnsUnitMattersAndConstantOnesAreIgnored() {
    Examples examples = joined(60, 4, 3);
    assertThat(proved(scaled(examples, 1e7, 1e-7, 1, 0), PLAIN).objective())
        .isCloseTo(proved(scaled(examples, 1, 1, 1, 0), PLAIN).objective(), withinPercentage(0.1));
  }

  @Test
  void moreFeaturesThanEdgesBringThePlainObjectiveToZero() {
    SolverReport report = report(joined(20, 150, 4), PLAIN);
    assertThat(report.converged()).isTrue();
    assertThat(report.lowerBound()).isZero();
    assertThat(report.objective()).isLessThan(1e-3);
  }
}
