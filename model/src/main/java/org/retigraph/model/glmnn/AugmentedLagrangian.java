package org.retigraph.model.glmnn;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.graph.EdgeScatter;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Lbfgs;
import org.retigraph.model.linalg.ScaledVectors;
import org.retigraph.model.linalg.SymmetricOperator;

/**
 * Equation 68 as a smooth function of a whitened B, for fixed multipliers u and a penalty sigma.
 * Let h be how far a triplet falls short of the margin. Its hinge loss {@code rho max(0, h)} is
 * replaced by the largest {@code v h - (v - u)^2 / (2 sigma)} over v from 0 to rho. The v that
 * attains this is the triplet's next multiplier.
 */
record AugmentedLagrangian(MarginProblem problem, ScaledVectors whitened, double mu) {

  /** The objective itself, to single precision. */
  double unsmoothed(DMatrixRMaj b) {
    DMatrixRMaj weights = whitened.onPacked(b);
    return problem.loss(whitened.packed().project(weights))
        + mu * Dense.dot(weights.data, weights.data);
  }

  double[] distances(DMatrixRMaj b) {
    return WeightedEdges.squaredLengths(problem.triplets().edges(), whitened.project(b));
  }

  double[] nextMultipliers(DMatrixRMaj b, double[] u, double sigma) {
    double[] next = new double[u.length];
    hinges(distances(b), u, sigma, next);
    return next;
  }

  /**
   * The function for L-BFGS to minimise from {@code start}. Only the change in B is projected, so
   * the single-precision rounding error shrinks with that change and does not hide the last small
   * improvements.
   */
  Lbfgs.Objective near(DMatrixRMaj start, double[] u, double sigma) {
    DMatrixRMaj firstWeights = whitened.onPacked(start);
    DMatrixRMaj firstZ = whitened.packed().project(firstWeights);
    Triplets triplets = problem.triplets();
    double[] next = new double[u.length];
    return (x, gradient) -> {
      DMatrixRMaj weights =
          whitened.onPacked(DMatrixRMaj.wrap(x.length / whitened.width(), whitened.width(), x));
      DMatrixRMaj move = weights.copy();
      Dense.addScaled(move.data, -1, firstWeights.data);
      DMatrixRMaj z = whitened.packed().project(move);
      Dense.addScaled(z.data, 1, firstZ.data);
      double[] d = WeightedEdges.squaredLengths(triplets.edges(), z);
      double value = Dense.dot(triplets.like(), d) + hinges(d, u, sigma, next);
      DMatrixRMaj ascent = whitened.packed().combine(triplets.netPush(next).laplacianTimes(z));
      Dense.addScaled(ascent.data, -mu, weights.data);
      Arrays.fill(gradient, 0);
      Dense.addScaled(gradient, -2, Dense.scaleColumns(ascent, whitened.scales()).data);
      return value + mu * Dense.dot(weights.data, weights.data);
    };
  }

  /** Sums the smoothed hinges, and writes each one's v to {@code next}. */
  private double hinges(double[] d, double[] u, double sigma, double[] next) {
    int[] near = problem.triplets().near();
    int[] far = problem.triplets().far();
    double rho = problem.rho();
    double gamma = problem.gamma();
    double stiffness = 0.5 / sigma;
    double sum = 0;
    for (int t = 0; t < u.length; t++) {
      double h = d[near[t]] + gamma - d[far[t]];
      double v = Math.min(rho, Math.max(0, u[t] + sigma * h));
      next[t] = v;
      sum += v * h - stiffness * (v - u[t]) * (v - u[t]);
    }
    return sum;
  }

  /** H(u) in whitened coordinates, to single precision. */
  SymmetricOperator push(double[] u) {
    return new EdgeScatter(whitened, problem.triplets().push(u));
  }
}
