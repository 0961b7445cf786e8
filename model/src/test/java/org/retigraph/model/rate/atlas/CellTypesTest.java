package org.retigraph.model.rate.atlas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.linalg.Dense;
import org.retigraph.testing.Partitions;

class CellTypesTest {
  /** Spread evenly along one axis, normally along another, and a little along the rest. */
  static DMatrixRMaj cloud(int count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    DMatrixRMaj points = Dense.gaussian(count, 14, random);
    Dense.scaleColumns(
        points, IntStream.range(0, 14).mapToDouble(j -> j == 1 ? 0.05 : 0.01).toArray());
    IntStream.range(0, count).forEach(i -> points.set(i, 0, random.nextDouble(-0.15, 0.15)));
    return points;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 12, 40, 200, 2000})
  void cellsThatScatterAboutOneMeanAreOneType(int count) {
    assertThat(CellTypes.cluster(cloud(count, count))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 5000})
  void plantedTypesOfUnequalSizesAreFound(int count) {
    DMatrixRMaj points = cloud(count, 3);
    int[] planted = IntStream.range(0, count).map(i -> Math.min(4, i % 10 / 2 + i % 2)).toArray();
    IntStream.range(0, count).forEach(i -> points.add(i, 2 + planted[i], 0.3));
    List<int[]> groups = CellTypes.cluster(points);
    int[] found = new int[count];
    for (int k = 0; k < groups.size(); k++) {
      for (int point : groups.get(k)) {
        found[point] = k;
      }
    }
    assertThat(Partitions.adjustedRandIndex(found, planted)).isGreaterThan(0.95);
  }

  @Test
  void aContinuumThatNoMeanStandsForIsCut() {
    DMatrixRMaj points = cloud(200, 0);
    IntStream.range(0, 200).forEach(i -> points.set(i, 0, i / 100.0));
    assertThat(CellTypes.cluster(points)).hasSizeBetween(2, 3);
  }

  @Test
  void identicalCellsAreOneType() {
    assertThat(CellTypes.cluster(new DMatrixRMaj(30, 3))).hasSize(1);
  }
}
