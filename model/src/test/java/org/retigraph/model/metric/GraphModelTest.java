package org.retigraph.model.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.Model;
import org.retigraph.model.ReferenceCase;
import org.retigraph.model.TestExamples;
import org.retigraph.model.Trainer;
import org.retigraph.model.bglr.BglrProvider;
import org.retigraph.model.bglr.BglrSettings;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.EdgeRule;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.graph.TimeEdges;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;

class GraphModelTest {
  private static GraphSettings graph(EdgeRule rule, int dv, Optional<Integer> dvt, int pool) {
    return new GraphSettings(rule, Optional.empty(), dv, dvt, false, pool, Optional.empty());
  }

  @Test
  void matchesTheSyntheticCase() {
    edgesAndScoresMatchOtherPrograms("synthetic");
  }

  @Tag("reference")
  @ParameterizedTest
  @ValueSource(strings = {"small", "medium", "large"})
  void edgesAndScoresMatchOtherPrograms(String name) {
    ReferenceCase reference = ReferenceCase.named(name);
    Examples train = reference.training();
    Nodes validation = reference.examples("validation.csv").nodes();
    assertThat(Graphs.byTime(Partners.any(train.count()), train.nodes().times(), 8))
        .usingRecursiveComparison()
        .isEqualTo(train.edges().orElseThrow());
    assertThat(Graphs.byTime(Partners.any(validation.count()), validation.times(), 3))
        .usingRecursiveComparison()
        .isEqualTo(reference.edges("edges_validation.csv"));
    Edges cross = reference.edges("edges_cross.csv");
    IntFunction<int[]> firing = nearestInTime(train, true, validation);
    IntFunction<int[]> silent = nearestInTime(train, false, validation);
    for (int node : Rows.all(validation.count())) {

      assertThat(Rows.merged(firing.apply(node), silent.apply(node)))
          .containsExactlyInAnyOrder(cross.filter(e -> cross.from()[e] == node).to());
    }
    Model model =
        GraphModel.of(
            reference.matrix("B.csv"), train, graph(new TimeEdges(), 3, Optional.of(6), 100), 0);
    assertThat(model.score(validation))
        .containsExactly(reference.expectedValues("validation_scores_at_B"), within(1e-7));
  }

  @ParameterizedTest
  @MethodSource("org.retigraph.model.graph.EdgeRuleContractTest#rules")
  void equallyNearNeighboursScoreZeroHoweverRareSpikesAre(EdgeRule rule) {
    double[] shares =
        IntStream.range(0, 3000).mapToDouble(i -> i % 700 == 0 ? 0.013 : i % 3 * 1e-5).toArray();
    Examples examples =
        Examples.of(Nodes.of(Vectors.of(new DMatrixRMaj(3000, 2))), new Labels(shares));
    Nodes queries = Nodes.of(Vectors.of(Dense.gaussian(9, 2, new SplittableRandom(0))));
    for (int dv : new int[] {0, 2}) {
      assertThat(
              GraphModel.of(
                      CommonOps_DDRM.identity(2),
                      examples,
                      graph(rule, dv, Optional.empty(), 500),
                      0)
                  .score(queries))
          .containsOnly(0);
    }
  }

  @Test
  void theVoteIsTheFormulaWithOrWithoutBalance() {
    Nodes nodes = Nodes.of(Vectors.of(new float[][] {{0}, {1}, {2}}));
    Labels labels = new Labels(new double[] {0.5, 0.1, 0});
    Nodes query = Nodes.of(Vectors.of(new float[][] {{0}}));
    double firing = 0.5 + 0.1 * Math.exp(-1);
    double silent = 0.5 + 0.9 * Math.exp(-1) + Math.exp(-4);
    for (boolean balanced : new boolean[] {true, false}) {
      double a = balanced ? firing / 0.6 : firing;
      double b = balanced ? silent / 2.4 : silent;
      Model model =
          GraphModel.of(
              CommonOps_DDRM.identity(1),
              new Examples(nodes, labels, balanced, Optional.empty()),
              GraphSettings.DEFAULT,
              0);
      assertThat(model.score(query)[0]).isCloseTo((a - b) / (a + b), within(1e-12));
    }
  }

  @ParameterizedTest
  @MethodSource("org.retigraph.model.graph.EdgeRuleContractTest#rules")
  void everyRuleLearns(EdgeRule rule) {
    Trainer trainer =
        new BglrProvider().create(BglrSettings.DEFAULT, graph(rule, 2, Optional.empty(), 500));
    Examples test = TestExamples.threshold(100, 4, 0, 2);
    Model model =
        Tuning.train(trainer, TestExamples.threshold(120, 4, 0, 1), Splitter.stratified(0), 0)
            .fit()
            .model();
    assertThat(TestExamples.balancedAccuracy(model.score(test.nodes()), test)).isGreaterThan(0.8);
  }

  private static IntFunction<int[]> nearestInTime(Examples train, boolean firing, Nodes queries) {
    int[] members = train.labels().nodes(firing);
    IntFunction<int[]> voters =
        new TimeEdges().voters(train.nodes().select(members), queries, 3, new SplittableRandom(0));
    return query -> Rows.pick(members, voters.apply(query));
  }
}
