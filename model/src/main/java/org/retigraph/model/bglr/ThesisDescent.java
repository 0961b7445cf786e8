package org.retigraph.model.bglr;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.SolverReport;
import org.retigraph.model.data.DataException;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Lbfgs;
import org.retigraph.model.linalg.Span;
import org.retigraph.model.metric.MetricLearner;

/**
 * The thesis's optimiser: a fixed number of gradient steps on a square B, with a row and a column
 * for each feature. Stopping early is part of the thesis's results, so it neither seeks nor proves
 * the optimum.
 *
 * <p>The part of B outside the span of the data is changed only by the trace penalty, which merely
 * rescales it. One extra variable, the length of that part, therefore reproduces the full descent
 * exactly.
 */
final class ThesisDescent {
  private static final double START_SCALE = 0.014142;
  private static final int MOST_FEATURES = 10_000;
  private static final int MOST_SHRINKS = 100;

  private ThesisDescent() {}

  static MetricLearner.Solution solve(
      GlrObjective objective, Span span, int width, double mu, int steps, SplittableRandom random) {
    if (width > MOST_FEATURES) {
      throw new DataException(
          "The thesis's optimiser takes at most "
              + MOST_FEATURES
              + " features, not "
              + width
              + ". Use stride:N, pca:N or bglr.optimiser=lbfgs.");
    }
    DMatrixRMaj b =
        DMatrixRMaj.wrap(
            width, width, random.doubles((long) width * width, 0, START_SCALE).toArray());
    DMatrixRMaj inside = span.reduce(b);
    CommonOps_DDRM.subtractEquals(b, span.expand(inside));
    double outside = Math.sqrt(Dense.dot(b.data, b.data));
    int last = inside.getNumElements();
    double[] start = Arrays.copyOf(inside.data, last + 1);
    start[last] = outside;
    Lbfgs.Objective glr = objective.withMu(mu);
    Lbfgs.Result end =
        descend(
            (x, gradient) -> {
              gradient[last] = 2 * mu * x[last];
              return glr.evaluate(Arrays.copyOf(x, last), gradient) + mu * x[last] * x[last];
            },
            start,
            steps);
    CommonOps_DDRM.scale(outside > 0 ? end.x()[last] / outside : 0, b);
    CommonOps_DDRM.addEquals(
        b, span.expand(DMatrixRMaj.wrap(width, inside.numCols, Arrays.copyOf(end.x(), last))));
    return new MetricLearner.Solution(
        b, new SolverReport(end.value(), 0, width, end.steps(), true));
  }

  /** The step starts at 1, doubles at each iteration, and shrinks by 0.3 until the value falls. */
  static Lbfgs.Result descend(Lbfgs.Objective objective, double[] start, int steps) {
    double[] x = start;
    double[] gradient = new double[x.length];
    double value = objective.evaluate(x, gradient);
    double length = 1;
    for (int step = 0; step < steps; step++) {
      length *= 2;
      for (int shrinks = 0; ; shrinks++, length *= 0.3) {
        if (shrinks == MOST_SHRINKS) {
          return new Lbfgs.Result(x, value, step);
        }
        double[] proposed = x.clone();
        Dense.addScaled(proposed, -length, gradient);
        double[] proposedGradient = new double[x.length];
        double proposedValue = objective.evaluate(proposed, proposedGradient);
        if (proposedValue < value) {
          x = proposed;
          gradient = proposedGradient;
          value = proposedValue;
          break;
        }
      }
    }
    return new Lbfgs.Result(x, value, steps);
  }
}
