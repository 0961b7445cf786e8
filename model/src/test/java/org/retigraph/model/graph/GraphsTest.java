package org.retigraph.model.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.DMatrixRMaj;
import org.ejml.sparse.csc.CommonOps_DSCC;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;

class GraphsTest {
  private static Set<List<Integer>> pairs(Edges edges) {
    return IntStream.range(0, edges.count())
        .mapToObj(e -> List.of(edges.from()[e], edges.to()[e]))
        .collect(Collectors.toSet());
  }

  private static long degree(Set<List<Integer>> pairs, int node) {
    return pairs.stream().filter(pair -> pair.contains(node)).count();
  }

  private static Labels labels(int count) {
    return new Labels(new SplittableRandom(count).ints(count, 0, 2).asDoubleStream().toArray());
  }

  private static List<Integer> pair(int i, int j) {
    return List.of(Math.min(i, j), Math.max(i, j));
  }

  @Property(seed = "1")
  void timeEdgesAreAlgorithm2AsPrinted(
      @ForAll @IntRange(min = 1, max = 25) int count,
      @ForAll @IntRange(min = 1, max = 8) int degree,
      @ForAll boolean unlike) {
    double[] times =
        new SplittableRandom(degree).ints(0, 60).distinct().limit(count).asDoubleStream().toArray();
    Labels labels = labels(count);
    Set<List<Integer>> slow = new HashSet<>();
    for (int i : Rows.sortedBy(times)) {
      slow.addAll(
          Arrays.stream(Rows.sortedBy(times))
              .boxed()
              .filter(
                  j ->
                      j != i
                          && degree(slow, j) < degree
                          && !slow.contains(pair(i, j))
                          && (!unlike || labels.positive(i) != labels.positive(j)))
              .sorted(Comparator.comparingDouble(j -> Math.abs(times[j] - times[i])))
              .limit(degree - degree(slow, i))
              .map(j -> pair(i, j))
              .toList());
    }
    assertThat(
            pairs(
                Graphs.byTime(
                    unlike ? Partners.unlike(labels) : Partners.any(count), times, degree)))
        .isEqualTo(slow);
  }

  @Property(seed = "2")
  void randomEdgesKeepToTheDegreeAndLeaveNoRoom(
      @ForAll @IntRange(min = 1, max = 25) int count,
      @ForAll @IntRange(min = 1, max = 8) int degree,
      @ForAll boolean unlike) {
    Labels labels = labels(count);
    Set<List<Integer>> edges =
        pairs(
            Graphs.random(
                unlike ? Partners.unlike(labels) : Partners.any(count),
                degree,
                new SplittableRandom(0)));
    for (int i = 0; i < count; i++) {
      assertThat(degree(edges, i)).isLessThanOrEqualTo(degree);
      for (int j = i; j < count; j++) {
        boolean allowed = i != j && (!unlike || labels.positive(i) != labels.positive(j));
        if (!allowed || (degree(edges, i) < degree && degree(edges, j) < degree)) {
          assertThat(edges.contains(pair(i, j))).isEqualTo(allowed);
        }
      }
    }
  }

  @Test
  void nearestEdgesFollowTheMetric() {
    DMatrixRMaj points = DMatrixRMaj.wrap(5, 1, new double[] {0, 10, 1, 12, 3});
    assertThat(pairs(Graphs.nearest(Partners.any(5), points, 1)))
        .containsOnly(pair(0, 2), pair(1, 3), pair(2, 4));
  }

  @Test
  void aHugeCompleteGraphIsRefusedAtOnce() {
    assertThatThrownBy(() -> Graphs.complete(200_000))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("graph.edges=auto");
  }

  @Property(seed = "3")
  void theLaplacianProductEqualsTheSparseMatrix(
      @ForAll @IntRange(min = 1, max = 12) int count,
      @ForAll @IntRange(min = 1, max = 11) int width) {
    SplittableRandom random = new SplittableRandom(count);
    Edges edges = Graphs.random(Partners.any(count), 4, random);
    WeightedEdges graph = new WeightedEdges(edges, random.doubles(edges.count()).toArray());
    DMatrixRMaj z = Dense.gaussian(count, width, random);
    assertThat(graph.laplacianTimes(z).data)
        .containsExactly(
            CommonOps_DSCC.mult(graph.laplacianPlus(new double[count]), z, null).data,
            within(1e-12));
  }

  @Property(seed = "4")
  void distancesEqualThePlainSumsAtAnyWidth(
      @ForAll @IntRange(min = 1, max = 140) int count,
      @ForAll @IntRange(min = 0, max = 50) int width) {
    SplittableRandom random = new SplittableRandom(count);
    DMatrixRMaj queries = Dense.gaussian(count, width, random);
    DMatrixRMaj points = Dense.gaussian(19, width, random);
    double[][] fast = new double[count][];
    Distances.forEachRow(queries, points, (distances, query) -> fast[query] = distances.clone());
    for (int query = 0; query < count; query++) {
      int row = query;
      assertThat(fast[query])
          .containsExactly(
              IntStream.range(0, 19)
                  .mapToDouble(point -> Dense.squaredDistance(queries, row, points, point))
                  .toArray(),
              within(1e-11));
    }
  }
}
