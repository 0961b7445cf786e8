package org.retigraph.model.bglr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.ReferenceCase;
import org.retigraph.model.SolverReport;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerContract;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Related;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Lbfgs;
import org.retigraph.model.linalg.PackedVectors;
import org.retigraph.model.linalg.ScaledVectors;
import org.retigraph.model.metric.MetricLearner;

class BglrTest extends TrainerContract<BglrSettings> {
  @Override
  protected BglrProvider provider() {
    return new BglrProvider();
  }

  private static MetricLearner.Solution solve(BglrSettings settings, Examples examples) {
    try (MetricLearner.Solutions solutions =
        new Bglr(settings, Optional.empty()).start(examples, Trainer.Effort.FULL, 0)) {
      return solutions.solve(0);
    }
  }

  /** Equation 62 and its gradient, with an outer product for each edge. */
  private static Lbfgs.Objective slowTwin(Examples examples, double mu) {
    DMatrixRMaj f = examples.vectors().toMatrix();
    Edges edges = examples.edges().orElseThrow();
    return (x, gradient) -> {
      DMatrixRMaj b = DMatrixRMaj.wrap(x.length / f.numCols, f.numCols, x);
      double value = mu * Dense.dot(x, x);
      Arrays.setAll(gradient, i -> 2 * mu * x[i]);
      for (int e = 0; e < edges.count(); e++) {
        double p = examples.labels().share(edges.from()[e]);
        double q = examples.labels().share(edges.to()[e]);
        DMatrixRMaj delta = DMatrixRMaj.wrap(f.numCols, 1, Dense.row(f, edges.from()[e]));
        Dense.addScaled(delta.data, -1, Dense.row(f, edges.to()[e]));
        DMatrixRMaj image = CommonOps_DDRM.mult(b, delta, null);
        double term =
            4 * (p * (1 - q) + q * (1 - p)) * Math.exp(-Dense.dot(image.data, image.data));
        value += term;
        Dense.addScaled(gradient, -2 * term, CommonOps_DDRM.multTransB(image, delta, null).data);
      }
      return value;
    };
  }

  private static double evaluate(Examples examples, double mu, DMatrixRMaj b, double[] gradient) {
    try (PackedVectors features =
        new PackedVectors(
            Moments.centred(examples.vectors(), Moments.of(examples.vectors()).mean()))) {
      return new GlrObjective(
              new ScaledVectors(
                  features, DoubleStream.generate(() -> 1).limit(features.width()).toArray()),
              EdgeCosts.on(examples.edges().orElseThrow(), examples))
          .withMu(mu)
          .evaluate(b.data, gradient);
    }
  }

  private static Examples soft(int count, int width, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return Examples.of(
            Nodes.of(Vectors.of(Dense.gaussian(count, width, random))),
            new Labels(random.doubles(count).toArray()))
        .withEdges(Graphs.complete(count));
  }

  @Test
  void aMetricOfSoManyRowsThatItIsTakenInBatchesEqualsItsSlowTwin() {
    Examples few = soft(12, 3, 0);
    Examples many =
        Examples.of(
                Nodes.of(
                    few.vectors().select(IntStream.range(0, 140_000).map(i -> i % 12).toArray())),
                few.labels().select(IntStream.range(0, 140_000).map(i -> i % 12).toArray()))
            .withEdges(few.edges().orElseThrow());
    DMatrixRMaj b = Dense.scaleRows(Dense.gaussian(37, 3, new SplittableRandom(0)), row -> 0.05);
    double[] fast = new double[b.data.length];
    double[] slow = new double[b.data.length];
    assertThat(evaluate(many, 0.7, b, fast))
        .isCloseTo(slowTwin(few, 0.7).evaluate(b.data, slow), withinPercentage(1e-4));
    assertThat(fast).containsExactly(slow, within(1e-3));
  }

  @Property(seed = "1", tries = 20)
  void objectiveEqualsItsSlowTwin(
      @ForAll @IntRange(min = 2, max = 19) int count,
      @ForAll @IntRange(min = 1, max = 9) int width,
      @ForAll @IntRange(min = 1, max = 5) int rank) {
    Examples examples = soft(count, width, rank);
    DMatrixRMaj b =
        Dense.scaleRows(Dense.gaussian(rank, width, new SplittableRandom(count)), row -> 0.2);
    double[] fast = new double[b.data.length];
    double[] slow = new double[b.data.length];
    assertThat(evaluate(examples, 0.7, b, fast))
        .isCloseTo(slowTwin(examples, 0.7).evaluate(b.data, slow), withinPercentage(1e-4));
    assertThat(fast).containsExactly(slow, within(1e-3));
  }

  @Property(seed = "2", tries = 20)
  void reportsTheTrueObjectiveAndABoundThatNoDescentPasses(
      @ForAll @IntRange(min = 3, max = 14) int count,
      @ForAll @IntRange(min = 1, max = 20) int width) {
    Examples examples = soft(count, width, count);
    MetricLearner.Solution solution = solve(BglrSettings.withMu(2), examples);
    Lbfgs.Objective slow = slowTwin(examples, 2);
    assertThat(solution.report().converged()).isTrue();
    assertThat(solution.report().objective())
        .isCloseTo(
            slow.evaluate(solution.b().data, new double[solution.b().data.length]),
            withinPercentage(1e-3));
    double best =
        Lbfgs.minimise(
                slow,
                Dense.scaleRows(Dense.gaussian(width, width, new SplittableRandom(0)), row -> 0.1)
                    .data,
                300,
                0)
            .value();
    assertThat(solution.report().lowerBound()).isBetween(0.999 * best, best * (1 + 1e-12));
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 17})
  void thesisOptimiserFollowsTheFullDescent(int width) {
    Examples examples = soft(9, width, 1);
    MetricLearner.Solution solution =
        solve(
            new BglrSettings(
                Optional.of(1.0),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(6),
                BglrSettings.Preset.THESIS),
            examples);
    double[] start = new SplittableRandom(0).doubles((long) width * width, 0, 0.014142).toArray();
    assertThat(solution.b().data)
        .containsExactly(ThesisDescent.descend(slowTwin(examples, 1), start, 6).x(), within(1e-4));
  }

  @Test
  void aStrongPenaltyGivesNoMetricAndAStepLimitIsReported() {
    Examples examples = soft(20, 6, 0);
    assertThat(
            solve(
                    new BglrSettings(
                        Optional.empty(),
                        Optional.of(1.01),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        BglrSettings.Preset.DEFAULT),
                    examples)
                .b()
                .numRows)
        .isZero();
    SolverReport cut =
        solve(
                new BglrSettings(
                    Optional.of(1.0),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.of(1),
                    BglrSettings.Preset.DEFAULT),
                examples)
            .report();
    assertThat(cut.converged()).isFalse();
    assertThat(cut.gap()).isGreaterThan(1e-3);
  }

  @Test
  void theAutomaticGraphGrowsLinearlyAndStandsForTheCompleteOne() {
    Examples examples = soft(4000, 2, 0);
    Labels labels = examples.labels();
    WeightedEdges sampled =
        EdgeCosts.automatic(examples, Optional.empty(), false, new SplittableRandom(0));
    assertThat(sampled.edges().count()).isBetween(39_900, 40_000);
    assertThat(meanLabelGap(sampled, labels))
        .isCloseTo(
            meanLabelGap(EdgeCosts.on(examples.edges().orElseThrow(), examples), labels),
            withinPercentage(1));
  }

  private static double meanLabelGap(WeightedEdges costs, Labels labels) {
    double[] gaps =
        WeightedEdges.squaredLengths(
            costs.edges(), DMatrixRMaj.wrap(labels.count(), 1, labels.shares()));
    return Dense.dot(gaps, costs.weights()) / Arrays.stream(costs.weights()).sum();
  }

  @Test
  void matchesTheSyntheticCase() {
    matchesOtherPrograms("synthetic");
  }

  @Tag("reference")
  @ParameterizedTest
  @ValueSource(strings = {"small", "medium", "large"})
  void matchesOtherPrograms(String name) {
    ReferenceCase reference = ReferenceCase.named(name);
    DMatrixRMaj b = reference.matrix("B.csv");
    double[] gradient = new double[b.data.length];
    assertThat(evaluate(reference.training(), 1, b, gradient))
        .isCloseTo(reference.expected("bglr_objective_at_B"), withinPercentage(1e-4));
    DMatrixRMaj expected = reference.matrix("bglr_gradient_at_B.csv");
    assertThat(gradient)
        .containsExactly(expected.data, within(1e-5 * CommonOps_DDRM.elementMaxAbs(expected)));
    SolverReport report = solve(BglrSettings.withMu(1), reference.training()).report();
    assertThat(report.objective())
        .isCloseTo(reference.expected("bglr_optimum"), withinPercentage(0.1));
    assertThat(report.lowerBound())
        .isBetween(0.999 * report.objective(), reference.expected("bglr_optimum"));
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 30})
  void whiteningChargesForTheSpreadOfAllNodes(int width) {
    Examples examples = soft(20, width, 3);
    MetricLearner.Solution solution =
        solve(
            new BglrSettings(
                Optional.of(2.0),
                Optional.empty(),
                Optional.of(7.0),
                Optional.empty(),
                Optional.empty(),
                BglrSettings.Preset.DEFAULT),
            examples);
    double spread =
        Moments.of(Dense.project(examples.vectors(), solution.b())).totalVariance()
            / Moments.of(examples.vectors()).totalVariance();
    double plain =
        slowTwin(examples, 2).evaluate(solution.b().data, new double[solution.b().data.length]);
    assertThat(solution.report().objective())
        .isCloseTo(plain + 2 * 7 * spread, withinPercentage(1e-3));
  }

  @Test
  void aRelatedTargetAddsItsCostsInProportion() {
    Examples own = soft(6, 2, 0);
    Examples shared =
        new Examples(
            own.nodes(),
            own.labels(),
            true,
            own.edges(),
            List.of(new Related(own.labels(), 0.5)),
            new SharedWork());
    Edges edges = own.edges().orElseThrow();
    assertThat(EdgeCosts.on(edges, shared).weights())
        .containsExactly(
            Arrays.stream(EdgeCosts.on(edges, own).weights()).map(cost -> 1.5 * cost).toArray(),
            within(1e-12));
  }
}
