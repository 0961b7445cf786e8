package org.retigraph.model.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.retigraph.model.Model;
import org.retigraph.model.TestExamples;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Dense;

class TuningTest {
  @Property(seed = "1")
  void blocksCoverEachFrameOnceAndKeepExactlyTheGap(
      @ForAll @IntRange(min = 10, max = 90) int count,
      @ForAll @IntRange(max = 9) int gap,
      @ForAll @IntRange(min = 2, max = 10) int folds) {
    double[] times = IntStream.range(0, count).asDoubleStream().toArray();
    List<Split> splits = Splitter.blocked(gap).split(times, folds);
    assertThat(splits.stream().flatMapToInt(split -> Arrays.stream(split.test())).toArray())
        .isEqualTo(Rows.all(count));
    for (Split split : splits) {
      assertThat(split.train())
          .isEqualTo(
              IntStream.range(0, count)
                  .filter(
                      i ->
                          Arrays.stream(split.test())
                              .map(j -> Math.abs(i - j))
                              .allMatch(apart -> apart > gap))
                  .toArray());
    }
  }

  @Test
  void stratifiedFoldsShareOutARareClass() {
    Labels labels = new Labels(IntStream.range(0, 50).mapToDouble(i -> i < 5 ? 1 : 0).toArray());
    for (Split split : Splitter.stratified(3).split(new double[50], labels, 5)) {
      assertThat(labels.select(split.test()).mean()).isEqualTo(0.1);
      assertThat(Rows.merged(split.train(), split.test())).isEqualTo(Rows.all(50));
    }
  }

  @Property(seed = "2")
  void aucCountsOrderedPairs(@ForAll @IntRange(min = 1, max = 30) int count) {
    SplittableRandom random = new SplittableRandom(count);
    double[] scores = random.ints(count, -3, 3).asDoubleStream().toArray();
    ClassWeights weights =
        new ClassWeights(random.doubles(count).toArray(), random.doubles(count).toArray());
    double ordered = 0;
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < count; j++) {
        ordered +=
            weights.firing()[i]
                * weights.silent()[j]
                * (1 + Math.signum(scores[i] - scores[j]))
                / 2;
      }
    }
    assertThat(Ranking.of(scores, weights).ordered()).isCloseTo(ordered, within(1e-9));
  }

  @Test
  void theThresholdMovesOnlyWhenThatHelps() {
    Examples examples = TestExamples.threshold(200, 2, 0, 0);
    Model offCentre =
        new Model() {
          @Override
          public double[] score(Nodes nodes) {
            return Arrays.stream(
                    Dense.project(nodes.vectors(), DMatrixRMaj.wrap(1, 2, new double[] {0, 1}))
                        .toMatrix()
                        .data)
                .map(x -> -0.5 + 0.1 * x)
                .toArray();
          }

          @Override
          public State state() {
            return State.EMPTY;
          }
        };
    Model moved =
        Threshold.fit(offCentre.score(examples.nodes()), examples.labels(), false).apply(offCentre);
    assertThat(TestExamples.balancedAccuracy(moved.score(examples.nodes()), examples))
        .isGreaterThan(0.9);
    assertThat(Threshold.fit(moved.score(examples.nodes()), examples.labels(), false).apply(moved))
        .isSameAs(moved);
    assertThat(Adjusted.restore(offCentre, moved.state())).isEqualTo(moved);
  }

  @Test
  void theClassesOfGroupsAreThoseOfTheirFirstNodes() {
    double[] shares = new double[40];
    Arrays.setAll(shares, node -> node % 2 == 1 ? 1 : node < 10 ? 0.2 : 0.1);
    Splitter pairs = new RandomFolds(3, Optional.of(node -> node / 2));
    assertThat(pairs.split(Rows.asDoubles(Rows.all(40)), new Labels(shares), 5))
        .hasSize(5)
        .allMatch(split -> Arrays.stream(split.test()).filter(node -> node < 10).count() == 2);
  }
}
