package org.retigraph.model.glmnn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.retigraph.model.ReferenceCase;
import org.retigraph.model.SolverReport;
import org.retigraph.model.TestExamples;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerContract;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.metric.MetricLearner;

/** What both large-margin learners promise. */
abstract class GlmnnContract extends TrainerContract<GlmnnSettings> {
  protected static final GlmnnSettings PLAIN = GlmnnSettings.withMu(0);

  protected abstract Glmnn.Method method();

  protected static MetricLearner.Solution solve(
      Glmnn.Method method, Examples examples, GlmnnSettings settings) {
    try (MetricLearner.Solutions solutions =
        new Glmnn(method, settings, Optional.empty()).start(examples, Trainer.Effort.FULL, 0)) {
      return solutions.solve(0);
    }
  }

  /** Also checks the reported objective against the returned B. */
  protected SolverReport report(Examples examples, GlmnnSettings settings) {
    MetricLearner.Solution solution = solve(method(), examples, settings);
    assertThat(solution.report().objective())
        .isCloseTo(PlainObjective.of(examples, solution.b(), settings), within(1e-6));
    return solution.report();
  }

  protected static Examples joined(int count, int width, long seed) {
    Examples examples = TestExamples.threshold(count, width, 0, seed);
    return examples.withEdges(MixedGraph.of(examples.labels(), 6, new SplittableRandom(seed)));
  }

  protected static Examples scaled(Examples examples, double... factors) {
    return TestExamples.withFeatures(
        examples, Dense.scaleColumns(examples.vectors().toMatrix(), factors));
  }

  @Test
  void tunedMuDoesNotDependOnTheUnit() {
    Examples examples = joined(50, 3, 1);
    double plain = solve(method(), examples, GlmnnSettings.DEFAULT).report().objective();
    for (double unit : new double[] {0x1p-20, 0x1p20}) {
      assertThat(
              solve(method(), scaled(examples, unit, unit, unit), GlmnnSettings.DEFAULT)
                  .report()
                  .objective())
          .isCloseTo(plain, withinPercentage(0.1));
    }
  }

  @Test
  void aGraphWithoutTripletsGivesNoMetric() {
    Examples examples = joined(20, 3, 2);
    Edges all = Graphs.random(Partners.any(examples.count()), 4, new SplittableRandom(0));
    Labels labels = examples.labels();
    IntPredicate like = e -> labels.positive(all.from()[e]) == labels.positive(all.to()[e]);
    for (IntPredicate kind : List.of(like, like.negate())) {
      assertThat(all.filter(kind).count()).isPositive();
      assertThat(report(examples.withEdges(all.filter(kind)), PLAIN))
          .isEqualTo(new SolverReport(0, 0, 0, 0, true));
    }
  }

  @Test
  void saysSoWhenItStopsShort() {
    ReferenceCase problem = ReferenceCase.named("synthetic");
    SolverReport report =
        report(problem.training(), new GlmnnSettings(1, 1, Optional.of(0.0), true, Optional.of(1)));
    assertThat(report.converged()).isFalse();
    assertThat(report.iterations()).isEqualTo(1);
    assertThat(problem.expected("glmnn_sdp_optimum"))
        .isBetween(report.lowerBound(), report.objective());
  }

  @Test
  void refusesTooManyTriplets() {
    Examples examples = TestExamples.threshold(600, 2, 0, 0).withEdges(Graphs.complete(600));
    assertThatThrownBy(() -> solve(method(), examples, PLAIN))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("triplets", "graph.dt");
  }
}
