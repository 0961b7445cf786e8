package org.retigraph.model.baseline.mlp;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.retigraph.model.baseline.Scores;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/**
 * The examples divided at random into mini-batches of PyTorch arrays, which training takes in turn.
 *
 * @param scale brings the mean variance of a feature to 1, after {@code origin} is taken off
 */
record Batches(List<Batch> all, double[] origin, double scale, double priorLogit) {
  private static final int SMALLEST = 64;
  private static final int LARGEST = 1024;
  private static final int USUAL_COUNT = 8;

  /** Features in rows, and the weights of each row, which sum to about 1 in a batch. */
  record Batch(NDArray features, NDArray firing, NDArray total) {}

  /** The arrays belong to the manager. */
  static Batches of(Examples examples, NDManager manager, SplittableRandom random) {
    Moments moments = Moments.of(examples.vectors());
    int width = examples.vectors().width();
    double scale = moments.totalVariance() > 0 ? Math.sqrt(width / moments.totalVariance()) : 0;
    Vectors scaled =
        Moments.centred(examples.vectors(), moments.mean())
            .map(width, block -> Dense.scaleRows(block, row -> scale));
    ClassWeights weights = examples.weights();
    int[] order =
        IntStream.concat(
                Arrays.stream(Rows.shuffled(examples.labels().nodes(true), random)),
                Arrays.stream(Rows.shuffled(examples.labels().nodes(false), random)))
            .toArray();
    int size = Math.max(SMALLEST, Math.min(LARGEST, order.length / USUAL_COUNT));
    int count = Math.max(1, order.length / size);
    List<Batch> all = new ArrayList<>();
    for (int first = 0; first < count; first++) {
      // The order lists one class and then the other, so rare spikes spread evenly over batches.
      int[] rows =
          IntStream.iterate(first, at -> at < order.length, at -> at + count)
              .map(at -> order[at])
              .toArray();
      all.add(
          new Batch(
              manager.create(Floats.of(scaled.select(rows)), new Shape(rows.length, width)),
              manager.create(Floats.of(rows.length, i -> weights.firing()[rows[i]] / rows.length)),
              manager.create(Floats.of(rows.length, i -> weights.total(rows[i]) / rows.length))));
    }
    return new Batches(all, moments.mean(), scale, Scores.priorLogit(weights));
  }
}
