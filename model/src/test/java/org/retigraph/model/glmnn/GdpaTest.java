package org.retigraph.model.glmnn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.ReferenceCase;
import org.retigraph.model.SolverReport;
import org.retigraph.model.TestExamples;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Examples;

class GdpaTest extends GlmnnContract {
  @Override
  protected TrainerProvider<GlmnnSettings> provider() {
    return new GlmnnProvider.Gdpa();
  }

  @Override
  protected Glmnn.Method method() {
    return Glmnn.Method.GDPA;
  }

  private static GlmnnSettings limitedTo(int programs, boolean changeBasis) {
    return new GlmnnSettings(1, 1, Optional.of(0.0), changeBasis, Optional.of(programs));
  }

  private void assertFirstProgramMatchesHighs(String name) {
    ReferenceCase problem = ReferenceCase.named(name);
    assertThat(report(problem.training(), limitedTo(1, true)).objective())
        .isCloseTo(problem.expected("gdpa_first_lp_optimum"), within(1e-4));
  }

  @Test
  void firstProgramMatchesHighsOnTheSyntheticCase() {
    assertFirstProgramMatchesHighs("synthetic");
  }

  @Tag("reference")
  @ParameterizedTest
  @ValueSource(strings = {"small", "medium"})
  void firstProgramMatchesHighsOnRealFeatures(String name) {
    assertFirstProgramMatchesHighs(name);
  }

  @Tag("reference")
  @Test
  void endsNearTheSemidefiniteOptimumOnRealFeatures() {
    Examples examples = ReferenceCase.named("small").training();
    double optimum = solve(Glmnn.Method.SDP, examples, PLAIN).report().lowerBound();
    assertThat(report(examples, PLAIN).objective()).isBetween(optimum, 1.01 * optimum);
  }

  @Test
  void onlyAChangeOfBasisGetsBelowEveryScaling() {
    ReferenceCase problem = ReferenceCase.named("synthetic");
    double bestScaling = problem.expected("gdpa_best_possible_scaling");
    SolverReport aligned = report(problem.training(), limitedTo(30, false));
    assertThat(aligned.converged()).isTrue();
    assertThat(aligned.objective()).isGreaterThan(bestScaling);
    SolverReport turned = report(problem.training(), PLAIN);
    double optimum = problem.expected("glmnn_sdp_optimum");
    assertThat(turned.objective()).isBetween(optimum, 1.01 * optimum);
    assertThat(turned.lowerBound()).isBetween(0.9 * optimum, optimum);
  }

  @Test
  void theObjectiveNeverRises() {
    Examples examples = joined(40, 6, 5);
    assertThat(
            IntStream.rangeClosed(1, 8)
                .mapToObj(programs -> report(examples, limitedTo(programs, true)).objective())
                .toList())
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Property(seed = "2", tries = 15)
  void eachMethodsBoundIsBelowTheOthersObjective(@ForAll @IntRange(max = 999) int seed) {
    Examples examples = joined(30, 4, seed);
    GlmnnSettings settings =
        new GlmnnSettings(
            0.5 + seed % 3, 0.2 + seed % 5, Optional.of(seed % 4 * 9.0), true, Optional.empty());
    SolverReport exact = solve(Glmnn.Method.SDP, examples, settings).report();
    SolverReport discs = report(examples, settings);
    assertThat(discs.lowerBound()).isLessThanOrEqualTo(exact.objective());
    assertThat(discs.objective()).isBetween(exact.lowerBound(), 1.05 * exact.objective());
  }

  @Test
  void refusesManyFeaturesAndNamesTheCures() {
    assertThatThrownBy(() -> solve(method(), TestExamples.threshold(100, 400, 0, 0), PLAIN))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("400 features", "pca:N", "glmnn-sdp");
  }
}
