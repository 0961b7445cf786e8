package org.retigraph.model.baseline.knn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.retigraph.model.TestExamples;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.baseline.BaselineContract;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;

class KnnTest extends BaselineContract<KnnSettings> {
  private static final int K = 15;

  @Override
  protected TrainerProvider<KnnSettings> provider() {
    return new Knn.Provider();
  }

  @Override
  protected KnnSettings fixed() {
    return new KnnSettings(Optional.of(K), 6500);
  }

  @Test
  void agreesWithSortingEveryDistance() {
    DMatrixRMaj points = TRAINING.vectors().toMatrix();
    DMatrixRMaj queries = QUERIES.vectors().toMatrix();
    ClassWeights weights = TRAINING.weights();
    double[] scores = fit(TRAINING).score(QUERIES);
    for (int query = 0; query < scores.length; query++) {
      double[] distances = new double[points.numRows];
      for (int node = 0; node < distances.length; node++) {
        distances[node] = Dense.squaredDistance(queries, query, points, node);
      }
      int[] order = Rows.sortedBy(distances);
      double net = 0;
      double total = 0;
      for (int node : Arrays.copyOf(order, K)) {
        double nearness = 1 - distances[node] / distances[order[K]];
        net += nearness * (weights.firing()[node] - weights.silent()[node]);
        total += nearness * weights.total(node);
      }
      assertThat(scores[query]).isCloseTo(net / total, within(1e-7));
    }
  }

  @Test
  void equallyNearNeighboursScoreZeroHoweverRareSpikesAre() {
    Examples frozen =
        TestExamples.withFeatures(TestExamples.threshold(200, 4, 1.8, 0), new DMatrixRMaj(200, 4));
    assertThat(fit(frozen).score(QUERIES)).containsOnly(0);
  }
}
