package org.retigraph.model.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.linalg.Dense;

class VoteTest {
  /** The queries fill more than one block, and lie ever farther from the voters. */
  @ParameterizedTest
  @ValueSource(ints = {0, 3, 30})
  void aWholePoolVotesAsItDoesOnEachQueryAlone(int rank) {
    SplittableRandom random = new SplittableRandom(rank);
    DMatrixRMaj points = Dense.gaussian(17, rank, random);
    DMatrixRMaj queries = Dense.scaleRows(Dense.gaussian(1100, rank, random), row -> row / 50.0);
    ClassWeights weights =
        ClassWeights.of(
            new Labels(random.ints(17, 0, 3).mapToDouble(k -> k / 2.0).toArray()), true);
    List<List<Vote>> votes = Vote.ofAll(queries, points, weights, 3);
    for (int k = 0; k < 3; k++) {
      for (int query = 0; query < 1100; query++) {
        double[] distances = new double[17];
        for (int voter = 0; voter < 17; voter++) {
          distances[voter] = Math.pow(4, k) * Dense.squaredDistance(queries, query, points, voter);
        }
        Vote alone = Vote.of(distances, weights);
        Vote vote = votes.get(k).get(query);
        assertThat(vote.score()).isCloseTo(alone.score(), within(1e-9));
        assertThat(vote.logWeight()).isCloseTo(alone.logWeight(), within(1e-9));
      }
    }
  }
}
