package org.retigraph.model.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.model.TestExamples;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;

/** What every graph rule must do. */
class EdgeRuleContractTest {
  private static final int NODES = 60;

  static Stream<EdgeRule> rules() {
    return ServiceLoader.load(EdgeRule.class).stream().map(ServiceLoader.Provider::get);
  }

  private static GraphSettings settings(EdgeRule rule) {
    return new GraphSettings(
        rule, Optional.empty(), 0, Optional.empty(), false, 6500, Optional.empty());
  }

  private static Examples examples() {
    return TestExamples.threshold(NODES, 3, 0, 1);
  }

  @ParameterizedTest
  @MethodSource("rules")
  void itJoinsMostNodesOnceEachAndAlikeForTheSameSeed(EdgeRule rule) {
    Supplier<Edges> join =
        () -> rule.join(examples().nodes(), Partners.any(NODES), 4, new SplittableRandom(0));
    Edges edges = join.get();
    assertThat(join.get()).usingRecursiveComparison().isEqualTo(edges);
    assertThat(IntStream.range(0, edges.count()))
        .allMatch(
            e -> 0 <= edges.from()[e] && edges.from()[e] < edges.to()[e] && edges.to()[e] < NODES)
        .map(e -> List.of(edges.from()[e], edges.to()[e]))
        .doesNotHaveDuplicates();
    assertThat(Arrays.stream(edges.incident(NODES)).filter(own -> own.length > 0))
        .hasSizeGreaterThanOrEqualTo(NODES - 1);
  }

  @ParameterizedTest
  @MethodSource("rules")
  void onlyPartnersEndUpJoined(EdgeRule rule) {
    Labels labels = examples().labels();
    Edges edges =
        settings(rule)
            .join(examples().nodes(), Partners.unlike(labels), 4, new SplittableRandom(0));
    assertThat(IntStream.range(0, edges.count()))
        .isNotEmpty()
        .allMatch(e -> labels.positive(edges.from()[e]) != labels.positive(edges.to()[e]));
  }

  @ParameterizedTest
  @MethodSource("rules")
  void itLooksAtTimeOnlyIfItSaysSo(EdgeRule rule) {
    Nodes nodes = examples().nodes();
    Nodes shuffled =
        new Nodes(nodes.vectors(), new SplittableRandom(1).doubles(NODES, 0, NODES).toArray());
    Function<Nodes, int[]> ends =
        given -> rule.join(given, Partners.any(NODES), 4, new SplittableRandom(0)).to();
    assertThat(Arrays.equals(ends.apply(nodes), ends.apply(shuffled))).isEqualTo(!rule.usesTime());
  }

  @ParameterizedTest
  @MethodSource("rules")
  void eachQueryGetsThatManyDifferentVoters(EdgeRule rule) {
    Nodes queries = TestExamples.threshold(5, 3, 0, 2).nodes();
    IntFunction<int[]> voters =
        rule.voters(examples().nodes(), queries, 7, new SplittableRandom(0));
    for (int query = 0; query < queries.count(); query++) {
      assertThat(Arrays.stream(voters.apply(query)))
          .hasSize(7)
          .doesNotHaveDuplicates()
          .allMatch(voter -> voter >= 0 && voter < NODES);
    }
  }
}
