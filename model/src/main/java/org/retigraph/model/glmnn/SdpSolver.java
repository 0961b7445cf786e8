package org.retigraph.model.glmnn;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.SolverReport;
import org.retigraph.model.Trainer;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.Lbfgs;
import org.retigraph.model.linalg.PackedVectors;
import org.retigraph.model.linalg.ScaledVectors;
import org.retigraph.model.metric.MetricLearner;

/**
 * Solves the semi-definite program (SDP) of Equation 68 over a B with few rows, by the method of
 * multipliers.
 *
 * <p>Each round minimises the {@link AugmentedLagrangian} by L-BFGS and updates the multipliers.
 * The largest eigenvalue of the whitened H ({@link Triplets#push}) then gives a lower bound.
 * Eigenvectors that B does not yet span become new rows if their eigenvalues exceed 1. Eigenvalues
 * are only estimated along the way; the bound that a full solve reports uses exact ones, in double
 * precision.
 */
final class SdpSolver implements MarginSolver {
  private static final double FULL_GAP = 1e-3;
  private static final double ROUGH_GAP = 0.1;
  private static final int ROUGH_RANK = 12;
  private static final int MOST_ROUNDS = 300;
  private static final int NEW_ROWS = 4;
  private static final int LANCZOS_DEPTH = 4;

  /**
   * The penalty sigma of the augmented Lagrangian, in units of rho / gamma. It starts low, because
   * a large one slows L-BFGS more than it helps the multipliers.
   */
  private static final double FIRST_PENALTY = 1;

  private static final double LAST_PENALTY = 30;
  private static final double PENALTY_GROWTH = 1.6;

  /** A row with less than this fraction of the largest one's squared length is dropped. */
  private static final double NEGLIGIBLE = 1e-6;

  private final MarginProblem problem;
  private final Whitening whitening;
  private final PackedVectors alongAxes;
  private final boolean full;
  private final int mostSteps;
  private final SplittableRandom random;

  private DMatrixRMaj last;
  private double[] u;

  SdpSolver(
      MarginProblem problem,
      Whitening whitening,
      Trainer.Effort effort,
      Optional<Integer> steps,
      SplittableRandom random) {
    this.problem = problem;
    this.whitening = whitening;
    this.random = random;
    full = effort == Trainer.Effort.FULL;
    // A step's cost grows with the data, so by default a large problem gets fewer steps.
    long values = (long) problem.points().count() * problem.width();
    int fullSteps = steps.orElse(stepsWithin(6e9 / values, 200, 20_000));
    mostSteps = full ? fullSteps : Math.min(fullSteps, stepsWithin(5e8 / values, 20, 100));
    alongAxes = new PackedVectors(Dense.project(problem.points(), whitening.axes()));
    last = new DMatrixRMaj(0, problem.width());
    u = problem.allActive();
  }

  @Override
  public MetricLearner.Solution solve(double mu) {
    AugmentedLagrangian lagrangian =
        new AugmentedLagrangian(problem, new ScaledVectors(alongAxes, whitening.scales(mu)), mu);
    DMatrixRMaj b = whitening.whiten(last, mu);
    DMatrixRMaj warmStart = new DMatrixRMaj(0, b.numCols);
    double penalty = FIRST_PENALTY;
    int steps = 0;
    for (int round = 0; ; round++) {
      double value = lagrangian.unsmoothed(b);
      DMatrixRMaj start =
          Dense.stack(Dense.stack(b, warmStart), Dense.gaussian(2, b.numCols, random));
      int newRowLimit = newRowLimit(b.numRows);
      int wanted = b.numRows + Math.max(1, newRowLimit);
      Eigen leading = lagrangian.push(u).estimateLargest(wanted, start, LANCZOS_DEPTH);
      boolean exhausted = steps >= mostSteps || round == MOST_ROUNDS;
      if (exhausted || gapClosed(value, bound(leading))) {
        leading = full ? Blas.largest(whitening.push(u, mu), wanted) : leading;
        last = Dense.orthogonalRows(whitening.unwhiten(b, mu), 0);
        double objective = problem.objective(last, mu);
        double bound = Math.min(objective, bound(leading));
        boolean converged = gapClosed(objective, bound);
        if (converged || exhausted) {
          return new MetricLearner.Solution(
              last, new SolverReport(objective, bound, last.numRows, steps, converged));
        }
      }
      Eigen missing = leading.outside(b, 0.2, newRowLimit);
      warmStart = missing.vectors();
      b = Dense.stack(b, newRows(missing, lagrangian));
      double sigma = penalty * problem.rho() / problem.gamma();
      Lbfgs.Result descent =
          Lbfgs.minimise(
              lagrangian.near(b, u, sigma),
              b.data,
              Math.min(mostSteps - steps, 15 + 10 * round),
              1e-12);
      steps += descent.steps();
      b = Dense.orthogonalRows(DMatrixRMaj.wrap(b.numRows, b.numCols, descent.x()), NEGLIGIBLE);
      u = lagrangian.nextMultipliers(b, u, sigma);
      penalty = Math.min(LAST_PENALTY, penalty * PENALTY_GROWTH);
    }
  }

  private static int stepsWithin(double affordable, int least, int most) {
    return (int) Math.max(least, Math.min(most, affordable));
  }

  /** How many rows a round may add. A weak penalty on noisy features asks for a high rank. */
  private int newRowLimit(int rank) {
    return full ? Math.max(NEW_ROWS, rank / 2) : Math.min(NEW_ROWS, ROUGH_RANK - rank);
  }

  private double bound(Eigen leading) {
    return whitening.singular() ? 0 : problem.dualValue(u, leading.values()[0]);
  }

  /** Where the only bound is 0, the gap is measured against the cost of one hinge. */
  private boolean gapClosed(double objective, double bound) {
    double unit = whitening.singular() ? problem.rho() * problem.gamma() : objective;
    return objective - bound <= (full ? FULL_GAP : ROUGH_GAP) * unit;
  }

  /**
   * New rows for B that lower the Lagrangian. Each starts short compared with the margin, and
   * shorter still if it gains little.
   */
  private DMatrixRMaj newRows(Eigen missing, AugmentedLagrangian lagrangian) {
    double cost = whitening.singular() ? 0 : 1;
    DMatrixRMaj rows = new DMatrixRMaj(0, problem.width());
    for (int k = 0; k < missing.values().length && missing.values()[k] > cost; k++) {
      DMatrixRMaj row = Dense.rows(missing.vectors(), new int[] {k});
      double meanLength = Arrays.stream(lagrangian.distances(row)).average().orElse(0);
      double wanted = 0.1 * problem.gamma() * (1 - cost / missing.values()[k]);
      if (meanLength > 0) {
        rows = Dense.stack(rows, Dense.scaleRows(row, only -> Math.sqrt(wanted / meanLength)));
      }
    }
    return rows;
  }

  @Override
  public void close() {
    alongAxes.close();
  }
}
