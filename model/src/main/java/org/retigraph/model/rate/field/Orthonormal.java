package org.retigraph.model.rate.field;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.FloatLoops;

/** Gram and Schmidt's method, which keeps the order of some vectors. */
public final class Orthonormal {
  /** A vector with less than this share of its length left adds nothing to those before it. */
  private static final double SPENT = 0.02;

  private Orthonormal() {}

  /** The first {@code most} of some vectors that add something, made orthonormal in place. */
  public static float[][] firstOf(Stream<float[]> vectors, int most) {
    List<float[]> kept = new ArrayList<>();
    for (Iterator<float[]> next = vectors.iterator(); kept.size() < most && next.hasNext(); ) {
      float[] vector = FloatLoops.normalise(next.next());
      kept.forEach(
          earlier -> FloatLoops.addScaled(vector, -FloatLoops.dot(vector, earlier), earlier));
      if (FloatLoops.dot(vector, vector) > SPENT * SPENT) {
        kept.add(FloatLoops.normalise(vector));
      }
    }
    return kept.toArray(float[][]::new);
  }

  /**
   * Mixes each of some rows with those before it, in place, so that outputs with this covariance
   * become uncorrelated and of variance 1.
   *
   * @param ridge the share of the mean variance that is added to each, so that what the stimulus
   *     hardly shows is not blown up
   * @param sets of rows, each mixed alike
   */
  public static void whiten(float[][] covariance, double ridge, List<float[][]> sets) {
    int count = covariance.length;
    double added =
        ridge * IntStream.range(0, count).mapToDouble(i -> covariance[i][i]).sum() / count;
    // Cholesky's factor, row by row, with forward substitution.
    double[][] factor = new double[count][count];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j <= i; j++) {
        double left = covariance[i][j] + (i == j ? added : 0) - Dense.dot(factor[i], factor[j]);
        factor[i][j] = i == j ? Math.sqrt(Math.max(left, 1e-12)) : left / factor[j][j];
        for (float[][] rows : sets) {
          if (i == j) {
            FloatLoops.scale(rows[i], (float) (1 / factor[i][i]));
          } else {
            FloatLoops.addScaled(rows[i], (float) -factor[i][j], rows[j]);
          }
        }
      }
    }
  }
}
