package org.retigraph.model;

import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/** Seeded problems with a known answer. */
public final class TestExamples {
  private TestExamples() {}

  /**
   * Gaussian features; the label is whether feature 1, with a little noise, exceeds a threshold.
   */
  public static Examples threshold(int count, int width, double threshold, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    DMatrixRMaj features = Dense.gaussian(count, width, random);
    double[] labels =
        IntStream.range(0, count)
            .mapToDouble(i -> features.get(i, 1) + 0.2 * random.nextGaussian() > threshold ? 1 : 0)
            .toArray();
    return Examples.of(Nodes.of(Vectors.of(features)), new Labels(labels));
  }

  public static Examples withFeatures(Examples examples, DMatrixRMaj features) {
    return new Examples(
        new Nodes(Vectors.of(features), examples.nodes().times()),
        examples.labels(),
        examples.balanced(),
        examples.edges());
  }

  public static double balancedAccuracy(double[] scores, Examples examples) {
    ClassWeights weights = examples.weights();
    return IntStream.range(0, scores.length)
            .mapToDouble(i -> scores[i] >= 0 ? weights.firing()[i] : weights.silent()[i])
            .sum()
        / scores.length;
  }

  /** Gaussian features, and spikes drawn with a firing probability that depends on them. */
  public static Examples firing(
      int count, int width, ToDoubleFunction<double[]> probability, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    DMatrixRMaj features = Dense.gaussian(count, width, random);
    double[] labels =
        IntStream.range(0, count)
            .mapToDouble(
                i ->
                    random.nextDouble() < probability.applyAsDouble(Dense.row(features, i)) ? 1 : 0)
            .toArray();
    return Examples.of(Nodes.of(Vectors.of(features)), new Labels(labels));
  }
}
