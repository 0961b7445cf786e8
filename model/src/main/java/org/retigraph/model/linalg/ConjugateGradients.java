package org.retigraph.model.linalg;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.sparse.csc.CommonOps_DSCC;

/** Solves sparse positive definite systems, preconditioned by the diagonal (Equation 91). */
public final class ConjugateGradients {
  private ConjugateGradients() {}

  /**
   * Improves {@code x} in place until no element of {@code (b - A x) / diag(A)} exceeds the
   * tolerance, or rounding stops progress.
   */
  public static void solve(DMatrixSparseCSC a, double[] b, double[] x, double tolerance) {
    int size = b.length;
    double[] diagonal = IntStream.range(0, size).mapToDouble(i -> a.get(i, i)).toArray();
    double[] residual = b.clone();
    Dense.addScaled(residual, -1, times(a, x));
    double[] direction = new double[size];
    double previous = 1;
    for (int step = 0; step < 10 * size + 100; step++) {
      double[] scaled =
          IntStream.range(0, size).mapToDouble(i -> residual[i] / diagonal[i]).toArray();
      if (Arrays.stream(scaled).allMatch(value -> Math.abs(value) <= tolerance)) {
        return;
      }
      double energy = Dense.dot(residual, scaled);
      Dense.addScaled(scaled, energy / previous, direction);
      direction = scaled;
      double[] image = times(a, direction);
      double curvature = Dense.dot(direction, image);
      if (curvature <= 0) {
        return;
      }
      Dense.addScaled(x, energy / curvature, direction);
      Dense.addScaled(residual, -energy / curvature, image);
      previous = energy;
    }
  }

  private static double[] times(DMatrixSparseCSC a, double[] x) {
    return CommonOps_DSCC.mult(a, DMatrixRMaj.wrap(x.length, 1, x), null).data;
  }
}
