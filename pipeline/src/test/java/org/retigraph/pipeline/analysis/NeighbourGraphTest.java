package org.retigraph.pipeline.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

class NeighbourGraphTest {
  @ParameterizedTest
  @ValueSource(ints = {3, 600})
  void findsWhatSortingAllDistancesFinds(int width) {
    DMatrixRMaj features = Dense.gaussian(450, width, new SplittableRandom(0));
    Arrays.setAll(features.data, at -> features.data[at] + 1e7);
    int[] candidates = IntStream.range(50, 450).toArray();
    NeighbourGraph graph = NeighbourGraph.of(Vectors.of(features), Rows.all(20), candidates);
    for (int frame : graph.frames()) {
      double[] distances =
          Arrays.stream(candidates)
              .mapToDouble(other -> Dense.squaredDistance(features, frame, features, other))
              .toArray();
      assertThat(graph.neighbours()[frame]).isEqualTo(Arrays.copyOf(Rows.sortedBy(distances), 20));
    }
  }
}
