package org.retigraph.model.bglr;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.SolverReport;
import org.retigraph.model.data.Edges;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.Lbfgs;
import org.retigraph.model.linalg.SymmetricOperator;
import org.retigraph.model.metric.MetricLearner;

/**
 * Minimises Equation 62 over a B of few rows. E is convex in M, and its optimum has low rank.
 *
 * <p>Each round looks at H's leading eigenvectors. They give the dual bound, and those with values
 * above mu that B lacks become new rows; then L-BFGS descends. Eigenvalues are estimated while
 * steering, and computed from the whole of H before a proved solve is called done. Each solve
 * starts from the last one's B.
 */
final class LowRankSolver {
  private static final double FULL_GAP = 1e-3;
  private static final double ROUGH_GAP = 0.1;
  private static final int LEAST_NEW_ROWS = 6;
  private static final int ROUND_STEPS = 10;
  private static final int LANCZOS_DEPTH = 4;
  private static final int MOST_ROUNDS = 200;
  private static final int MOST_IDLE_ROUNDS = 3;

  /** A row with less than this share of the largest one's squared length is dropped. */
  private static final double NEGLIGIBLE = 1e-7;

  private final GlrObjective objective;
  private final boolean precise;
  private final boolean proved;
  private final int mostSteps;
  private final SplittableRandom random;
  private DMatrixRMaj b;

  /** Leading directions of H outside B's rows; carrying them on deepens each estimate. */
  private DMatrixRMaj scouts;

  /**
   * Prepares to solve.
   *
   * @param precise whether to go on to a gap of 0.1 %
   * @param proved whether the bound must rest on the whole of H
   */
  LowRankSolver(
      GlrObjective objective,
      boolean precise,
      boolean proved,
      int mostSteps,
      SplittableRandom random) {
    this.objective = objective;
    this.precise = precise;
    this.proved = proved;
    this.mostSteps = mostSteps;
    this.random = random;
    b = new DMatrixRMaj(0, objective.features().width());
    scouts = Dense.gaussian(LEAST_NEW_ROWS, b.numCols, random);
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
      boolean spent = steps >= mostSteps || round == MOST_ROUNDS || idleRounds == MOST_IDLE_ROUNDS;
      if (proved && (spent || bound >= value * (1 - tolerance))) {
        leading = scatter.largest(b.numRows + mostNewRows());
        bound = GlrObjective.lowerBound(terms, distances, mu, leading.values()[0]);
      }

      boolean converged = bound >= value * (1 - tolerance);
      if (converged || spent) {
        return new MetricLearner.Solution(
            b, new SolverReport(value, bound, b.numRows, steps, converged));
      }
      DMatrixRMaj added = newRows(leading, terms, mu);
      // Polishing is wasted while B still grows quickly.
      roundSteps = added.numRows == mostNewRows() ? ROUND_STEPS : roundSteps + ROUND_STEPS;
      b = Dense.stack(b, added);
      // The gap is of first order in B's error, and the objective of second.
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
            Dense.stack(b, scouts),
            Dense.gaussian(Math.max(1, mostNewRows() - scouts.numRows), b.numCols, random));
    return scatter.estimateLargest(b.numRows + mostNewRows(), start, LANCZOS_DEPTH);
  }

  /** Rows along which E falls, each as long as one Newton step on its share of M suggests. */
  private DMatrixRMaj newRows(Eigen leading, WeightedEdges terms, double mu) {
    double[] novelty =
        Dense.squaredLengths(Dense.outside(leading.vectors(), Dense.orthonormalRows(b)));
    int[] novel =
        IntStream.range(0, novelty.length)
            .filter(k -> novelty[k] > 0.5)
            .limit(mostNewRows())
            .toArray();
    scouts = Dense.rows(leading.vectors(), novel);
    int[] useful = Arrays.stream(novel).filter(k -> leading.values()[k] > mu).toArray();
    DMatrixRMaj rows = Dense.rows(leading.vectors(), useful);
    DMatrixRMaj z = objective.features().project(rows);
    Edges edges = terms.edges();
    return Dense.scaleRows(
        rows,
        k -> {
          double curvature = 0;
          for (int e = 0; e < edges.count(); e++) {
            double difference = z.unsafe_get(edges.from()[e], k) - z.unsafe_get(edges.to()[e], k);
            curvature += terms.weights()[e] * difference * difference * difference * difference;
          }
          return Math.sqrt((leading.values()[useful[k]] - mu) / curvature);
        });
  }
}
