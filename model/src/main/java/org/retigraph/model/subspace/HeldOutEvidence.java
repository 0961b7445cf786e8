package org.retigraph.model.subspace;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.linalg.Dense;

/**
 * Tells whether the distance of held-out nodes from the middle of a direction says more about their
 * labels than the directions so far do. It is a forward step of a least-squares regression.
 */
final class HeldOutEvidence {
  /**
   * Neighbouring frames are not independent, so the standard error comes from stretches of them.
   */
  private static final int STRETCHES = 40;

  /** The t statistic that a direction must reach. Chance reaches it about one time in a hundred. */
  private static final double LEAST_T = 2.5;

  /** Orthonormal rows: the regressors so far, over the held-out nodes. */
  private DMatrixRMaj regressors;

  private final DMatrixRMaj labels;

  /** Starts from each fold's mean, and a curve along the linear direction. */
  HeldOutEvidence(double[] labels, int[] foldOfNode, double[] linear) {
    this.labels = Dense.asRow(labels);
    DMatrixRMaj inFold =
        new DMatrixRMaj(Arrays.stream(foldOfNode).max().orElseThrow() + 1, labels.length);
    for (int node = 0; node < labels.length; node++) {
      inFold.set(foldOfNode[node], node, 1);
    }
    regressors =
        Dense.orthonormalRows(
            Dense.stack(inFold, Dense.stack(Dense.asRow(linear), eccentricity(linear))));
  }

  /**
   * Adds a direction to the regression if it matters.
   *
   * @param sign 1 if firing should rise with the distance from the middle, and -1 if it should fall
   */
  boolean accept(double[] places, int sign) {
    DMatrixRMaj fresh = Dense.unitRows(Dense.outside(eccentricity(places), regressors));
    double[] unexplained = Dense.outside(labels, regressors).data;
    double[] sums = new double[STRETCHES];
    for (int node = 0; node < places.length; node++) {
      sums[(int) ((long) node * STRETCHES / places.length)] += fresh.data[node] * unexplained[node];
    }
    boolean matters = sign * Arrays.stream(sums).sum() > LEAST_T * Math.sqrt(Dense.dot(sums, sums));
    if (matters) {
      regressors = Dense.stack(regressors, fresh);
    }
    return matters;
  }

  /** The labels' sum of squares that the regression leaves. */
  double unexplained() {
    return Dense.squaredLengths(Dense.outside(labels, regressors))[0];
  }

  /** Like the square of each place, but bounded, so that a few outliers cannot decide. */
  private static DMatrixRMaj eccentricity(double[] places) {
    double meanSquare = Math.max(Double.MIN_NORMAL, Dense.dot(places, places) / places.length);
    return Dense.asRow(
        Arrays.stream(places).map(z -> -Math.expm1(-z * z / (8 * meanSquare))).toArray());
  }
}
