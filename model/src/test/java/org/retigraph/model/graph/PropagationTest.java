package org.retigraph.model.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Rows;

class PropagationTest {
  /** Equation 85 by a direct solve, with each row scaled by its own largest weight. */
  private static double[] direct(List<Vote> votes, Edges edges, double[] distances) {
    int count = votes.size();
    DMatrixRMaj system = new DMatrixRMaj(count, count);
    DMatrixRMaj right = new DMatrixRMaj(count, 1);
    for (int i : Rows.all(count)) {
      int[] own =
          IntStream.range(0, edges.count())
              .filter(e -> edges.from()[e] == i || edges.to()[e] == i)
              .toArray();
      double unit =
          Arrays.stream(own)
              .mapToDouble(e -> -distances[e])
              .reduce(votes.get(i).logWeight(), Math::max);
      system.set(i, i, Math.exp(votes.get(i).logWeight() - unit));
      right.set(i, system.get(i, i) * votes.get(i).score());
      for (int e : own) {
        system.add(i, i, Math.exp(-distances[e] - unit));
        system.add(i, edges.from()[e] + edges.to()[e] - i, -Math.exp(-distances[e] - unit));
      }
    }
    DMatrixRMaj scores = new DMatrixRMaj(count, 1);
    CommonOps_DDRM.solve(system, right, scores);
    return scores.data;
  }

  @Property(seed = "1")
  void equalsADirectSolveEvenWhenWeightsUnderflow(
      @ForAll @IntRange(min = 2, max = 60) int count, @ForAll @IntRange(max = 7) int decades) {
    SplittableRandom random = new SplittableRandom(count);
    double[] remoteness = random.doubles(count, 0, Math.pow(10, decades)).toArray();
    List<Vote> votes =
        Arrays.stream(remoteness)
            .mapToObj(far -> new Vote(random.nextDouble(-1, 1), -far - random.nextDouble(6)))
            .toList();
    Edges edges = Graphs.random(Partners.any(count), 4, random);
    double[] distances =
        IntStream.range(0, edges.count())
            .mapToDouble(
                e ->
                    Math.max(remoteness[edges.from()[e]], remoteness[edges.to()[e]])
                        + random.nextDouble(3))
            .toArray();
    assertThat(Propagation.scores(votes, edges, distances))
        .containsExactly(direct(votes, edges, distances), within(1e-6));
  }

  @Test
  void aPairOfOutliersFarFromAllTrainingNodesAgreeOnAFiniteScore() {
    double[] scores =
        Propagation.scores(
            List.of(new Vote(0.8, -1e7), new Vote(0.4, -1e7)),
            Graphs.complete(2),
            new double[] {0.1});
    assertThat(scores).containsExactly(new double[] {0.6, 0.6}, within(1e-6));
  }
}
