package org.retigraph.model.bglr;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.SolverReport;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Rows;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.Lbfgs;
import org.retigraph.model.linalg.SymmetricOperator;
import org.retigraph.model.metric.MetricLearner;

/**
 * Minimises the objective E of Equation 62 over a B with few rows. That is enough because E is
 * convex in M and its optimum has low rank.
 *
 * <p>Each round finds the leading eigenvectors of H ({@link GlrObjective#scatter}). The largest
 * eigenvalue gives a lower bound on E. Eigenvectors that B does not yet span become new rows if
 * their eigenvalues exceed mu, and L-BFGS then refines all the rows. Eigenvalues are only estimated
 * along the way; if the bound is to be proved, they are computed exactly before stopping. Each
 * solve starts from the previous solution.
 */
final class LowRankSolver {
  private static final double FULL_GAP = 1e-3;
  private static final double ROUGH_GAP = 0.1;
  private static final int LEAST_NEW_ROWS = 6;
  private static final int ROUND_STEPS = 10;
  private static final int LANCZOS_DEPTH = 4;
  private static final int MOST_ROUNDS = 200;
  private static final int MOST_IDLE_ROUNDS = 3;

  /** A row with less than this fraction of the largest one's squared length is dropped. */
  private static final double NEGLIGIBLE = 1e-7;

  private final GlrObjective objective;
  private final boolean precise;
  private final int mostSteps;
  private final SplittableRandom random;
  private DMatrixRMaj b;

  /**
   * The last round's leading eigenvectors outside B's rows, from which the next estimate starts.
   */
  private DMatrixRMaj warmStart;

  /**
   * Prepares to solve.
   *
   * @param precise whether to go on until E is within 0.1 % of a lower bound from exact eigenvalues
   */
  LowRankSolver(GlrObjective objective, boolean precise, int mostSteps, SplittableRandom random) {

    this.objective = objective;
    this.precise = precise;
    this.mostSteps = mostSteps;
    this.random = random;
    b = new DMatrixRMaj(0, objective.features().width());
    warmStart = Dense.gaussian(LEAST_NEW_ROWS, b.numCols, random);
  }

  MetricLearner.Solution solve(double mu) {
    double withoutMetric = Arrays.stream(objective.costs().weights()).sum();
    int steps = 0;
    int roundSteps = 0;
    int idleRounds = 0;
    for (int round = 0; ; round++) {
      double[] distances = objective.distances(b);
      WeightedEdges terms = objective.terms(distances);
      double value = GlrObjective.value(terms, b, mu);
      // A rough solve must still get most of what a metric can gain, however little that is.
      double tolerance =
          precise
              ? FULL_GAP
              : Math.max(FULL_GAP, Math.min(ROUGH_GAP, 0.5 * (withoutMetric / value - 1)));
      SymmetricOperator scatter = objective.scatter(terms);
      Eigen leading = estimate(scatter);
      double bound = GlrObjective.lowerBound(terms, distances, mu, leading.values()[0]);
      boolean exhausted =
          steps >= mostSteps || round == MOST_ROUNDS || idleRounds == MOST_IDLE_ROUNDS;
      if (precise && (exhausted || bound >= value * (1 - tolerance))) {
        leading = scatter.largest(b.numRows + mostNewRows());
        bound = GlrObjective.lowerBound(terms, distances, mu, leading.values()[0]);
      }

      boolean converged = bound >= value * (1 - tolerance);
      if (converged || exhausted) {
        return new MetricLearner.Solution(
            b, new SolverReport(value, bound, b.numRows, steps, converged));
      }
      DMatrixRMaj added = newRows(leading, terms, mu);
      // Many L-BFGS steps would be wasted while B is still gaining rows quickly.
      roundSteps = added.numRows == mostNewRows() ? ROUND_STEPS : roundSteps + ROUND_STEPS;
      b = Dense.stack(b, added);
      // The gap to the bound is linear in B's error while the objective is quadratic in it, so
      // L-BFGS needs the square of the tolerance.
      Lbfgs.Result descent =
          Lbfgs.minimise(
              precise ? objective.near(b, mu) : objective.withMu(mu),
              b.data,
              Math.min(mostSteps - steps, roundSteps),
              (precise ? 1e-5 : 1e-2) * tolerance * tolerance);
      steps += descent.steps();
      idleRounds = descent.steps() == 0 ? idleRounds + 1 : 0;
      b = Dense.orthogonalRows(DMatrixRMaj.wrap(b.numRows, b.numCols, descent.x()), NEGLIGIBLE);
    }
  }

  private int mostNewRows() {
    return Math.max(LEAST_NEW_ROWS, b.numRows / 2);
  }

  private Eigen estimate(SymmetricOperator scatter) {
    DMatrixRMaj start =
        Dense.stack(
            Dense.stack(b, warmStart),
            Dense.gaussian(Math.max(1, mostNewRows() - warmStart.numRows), b.numCols, random));
    return scatter.estimateLargest(b.numRows + mostNewRows(), start, LANCZOS_DEPTH);
  }

  /** New rows for B that lower E. The length of each comes from one Newton step along it. */
  private DMatrixRMaj newRows(Eigen leading, WeightedEdges terms, double mu) {
    Eigen missing = leading.outside(b, 0.5, mostNewRows());
    warmStart = missing.vectors();
    int useful = (int) Arrays.stream(missing.values()).filter(value -> value > mu).count();
    DMatrixRMaj rows = Dense.rows(warmStart, Rows.all(useful));
    double[] curvatures =
        objective.features().batches(rows).stream()
            .flatMapToDouble(batch -> curvatures(objective.features().project(batch), terms))
            .toArray();
    return Dense.scaleRows(rows, k -> Math.sqrt((missing.values()[k] - mu) / curvatures[k]));
  }

  /** E's second derivative with respect to the weight in M of each of some directions. */
  private static DoubleStream curvatures(DMatrixRMaj z, WeightedEdges terms) {
    Edges edges = terms.edges();
    double[] sums = new double[z.numCols];
    for (int e = 0; e < edges.count(); e++) {
      for (int k = 0; k < sums.length; k++) {
        double difference = z.unsafe_get(edges.from()[e], k) - z.unsafe_get(edges.to()[e], k);
        sums[k] += terms.weights()[e] * difference * difference * difference * difference;
      }
    }
    return Arrays.stream(sums);
  }
}
