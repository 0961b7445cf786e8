package org.retigraph.model.baseline.knn;

import java.util.Optional;

/**
 * The settings of {@code knn}.
 *
 * @param k the number of neighbours; by default it is tuned
 * @param pool the most training frames that are kept as neighbours
 */
public record KnnSettings(Optional<Integer> k, int pool) {
  public static final KnnSettings DEFAULT = new KnnSettings(Optional.empty(), 6500);

  public KnnSettings {
    if (k.orElse(1) < 1 || pool < 2) {
      throw new IllegalArgumentException("k must be at least 1, and pool at least 2");
    }
  }
}
