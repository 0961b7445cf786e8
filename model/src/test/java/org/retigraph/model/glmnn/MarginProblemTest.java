package org.retigraph.model.glmnn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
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
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Lbfgs;
import org.retigraph.model.linalg.PackedVectors;
import org.retigraph.model.linalg.ScaledVectors;

class MarginProblemTest {
  private static MarginProblem problem(Examples examples) {
    return new MarginProblem(
        examples.vectors(), Triplets.of(examples.edges().orElseThrow(), examples.labels()), 1, 1);
  }

  private static void assertMatchesNumpy(String name) {
    ReferenceCase reference = ReferenceCase.named(name);
    MarginProblem problem = problem(reference.training());
    assertThat((double) problem.triplets().count()).isEqualTo(reference.expected("triplets"));
    assertThat(problem.objective(reference.matrix("B.csv"), 0))
        .isCloseTo(reference.expected("glmnn_objective_at_B"), within(1e-8));
  }

  @Test
  void matchesNumpyOnTheSyntheticCase() {
    assertMatchesNumpy("synthetic");
  }

  @Tag("reference")
  @ParameterizedTest
  @ValueSource(strings = {"small", "medium", "large"})
  void matchesNumpyOnRealFeatures(String name) {
    assertMatchesNumpy(name);
  }

  @Test
  void scatterIsTheSumOfOuterProducts() {
    MarginProblem problem = problem(GlmnnContract.joined(17, 131, 0));
    Edges edges = problem.triplets().edges();
    double[] weights = new SplittableRandom(0).doubles(edges.count(), -1, 1).toArray();
    DMatrixRMaj expected = new DMatrixRMaj(131, 131);
    for (int e = 0; e < edges.count(); e++) {
      DMatrixRMaj difference = problem.points().read(new int[] {edges.from()[e]});
      Dense.addScaled(difference.data, -1, problem.points().read(new int[] {edges.to()[e]}).data);
      CommonOps_DDRM.multAddTransA(weights[e], difference, difference, expected);
    }
    assertThat(problem.scatter(new WeightedEdges(edges, weights)).data)
        .containsExactly(expected.data, within(1e-10));
  }

  @Test
  void theLagrangiansGradientIsItsSlope() {
    MarginProblem problem = problem(GlmnnContract.joined(25, 3, 1));
    SplittableRandom random = new SplittableRandom(1);
    try (PackedVectors packed = new PackedVectors(problem.points())) {
      DMatrixRMaj b = Dense.gaussian(2, 3, random);
      double[] x = b.data;
      Lbfgs.Objective function =
          new AugmentedLagrangian(
                  problem, new ScaledVectors(packed, new double[] {0.3, 0.5, 0.2}), 2)
              .near(b, random.doubles(problem.triplets().count()).toArray(), 0.7);
      double[] gradient = new double[6];
      function.evaluate(x, gradient);
      for (int k = 0; k < x.length; k++) {
        double[] moved = x.clone();
        moved[k] = x[k] + 1e-6;
        double rise = function.evaluate(moved, new double[6]);
        moved[k] = x[k] - 1e-6;
        rise -= function.evaluate(moved, new double[6]);
        assertThat(rise / 2e-6).isCloseTo(gradient[k], within(1e-3));
      }
    }
  }

  @Property(seed = "3")
  void everyNodeOfTheOwnGraphAnchorsTripletsHoweverRareSpikesAre(
      @ForAll @IntRange(min = 2, max = 100) int spikes,
      @ForAll @IntRange(min = 4, max = 30) int degree) {
    Labels labels =
        new Labels(IntStream.range(0, 200).mapToDouble(i -> i < spikes ? 1 : 0).toArray());
    Edges edges = MixedGraph.of(labels, degree, new SplittableRandom(spikes));
    assertThat(2 * edges.count()).isLessThanOrEqualTo(degree * labels.count());
    assertThat(Triplets.of(edges, labels).count()).isLessThan(degree * degree * labels.count() / 3);
    for (int node = 0; node < labels.count(); node++) {
      assertThat(Arrays.stream(PlainObjective.neighbours(edges, node)).mapToObj(labels::positive))
          .contains(true, false);
    }
  }
}
