package org.retigraph.model.glmnn;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.SolverReport;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.DataException;
import org.retigraph.model.metric.MetricLearner;

/**
 * GDPA, Gershgorin disc perfect alignment: approximates the semi-definite program of Equation 68 by
 * a series of linear programs (Equation 75).
 *
 * <p>The first program uses the features unscaled. They are then rescaled to align the discs for as
 * long as that lowers the objective. It seldom does, since a program leaves no slack in the discs.
 * Going beyond the thesis, the solver then changes basis between programs. A worse result is
 * discarded, so the objective never rises.
 */
final class GdpaSolver implements MarginSolver {
  /** A program that gains less than this fraction of the objective has stalled. */
  private static final double LEAST_GAIN = 1e-3;

  private static final int ROUGH_PROGRAMS = 3;

  /**
   * The floors for {@link DiscBases#eigenbasis}. When progress stalls the next one is used, which
   * rotates M by smaller angles.
   */
  private static final double[] EIGENVALUE_FLOORS = {0.1, 0.01, 0.001};

  /**
   * A limit on a program's time, which grows as the triplets times the square of the number of M's
   * distinct entries.
   */
  private static final double MOST_WORK = 5e10;

  private static final double MOST_COEFFICIENTS = 1e7;

  private final MarginProblem problem;
  private final Whitening whitening;
  private final boolean changeBasis;
  private final int mostPrograms;
  private DiscProgram.Optimum best;

  GdpaSolver(
      MarginProblem problem, Whitening whitening, Trainer.Effort effort, GlmnnSettings settings) {
    this.problem = problem;
    this.whitening = whitening;
    changeBasis = settings.changeBasis();
    int most = settings.steps().orElse(30);
    mostPrograms = effort == Trainer.Effort.FULL ? most : Math.min(most, ROUGH_PROGRAMS);
    best = new DiscProgram.Optimum(new DMatrixRMaj(0, problem.width()), problem.allActive());
  }

  /**
   * Refuses a problem that would take too long. The rough fits of tuning have lower limits, because
   * there are dozens of them. They also run first, on part of the nodes, and must refuse whatever
   * the final fit would.
   */
  static void requireSmall(int width, int triplets, Trainer.Effort effort) {
    boolean full = effort == Trainer.Effort.FULL;
    double entries = width * (width + 1.0) / 2;
    double coefficients = entries * Math.max(1, triplets);
    if (coefficients > MOST_COEFFICIENTS / (full ? 1 : 2)
        || coefficients * entries > MOST_WORK / (full ? 1 : 20)) {
      throw new DataException(
          "glmnn-gdpa could take hours on "
              + width
              + " features and "
              + triplets
              + " triplets. Use fewer features with the transform pca:N (10 or so), or fewer"
              + " examples, or use glmnn-sdp.");
    }
  }

  @Override
  public MetricLearner.Solution solve(double mu) {
    double objective = problem.objective(best.b(), mu);
    double bound = 0;
    boolean warmStarted = changeBasis && best.b().numRows > 0;
    // Stage 0 aligns, and each later one changes basis with its own floor.
    int stage = warmStarted ? 1 : 0;
    int stages = changeBasis ? 1 + EIGENVALUE_FLOORS.length : 1;
    int programs = 0;
    boolean failed = false;
    while (stage < stages
        && programs < mostPrograms
        && objective - bound > LEAST_GAIN * objective) {
      Optional<DiscProgram.Optimum> found =
          DiscProgram.solve(problem, basis(stage, programs, mu), mu);
      programs++;
      failed = found.isEmpty();
      double before = objective;
      if (found.isPresent()) {
        bound = Math.max(bound, whitening.lowerBound(found.get().u(), mu));
        double value = problem.objective(found.get().b(), mu);
        if (value <= objective) {
          objective = value;
          best = found.get();
        }
      }
      if (objective >= before * (1 - LEAST_GAIN)) {
        stage++;
      }
    }
    boolean converged = (stage == stages && !failed) || objective - bound <= LEAST_GAIN * objective;
    return new MetricLearner.Solution(
        best.b(),
        new SolverReport(
            objective, Math.min(objective, bound), best.b().numRows, programs, converged));
  }

  private DMatrixRMaj basis(int stage, int programs, double mu) {
    if (stage > 0) {
      // Whitened, a direction's eigenvalue is its share of the cost, whatever the features' units.
      DMatrixRMaj eigenbasis =
          DiscBases.eigenbasis(
              whitening.whiten(best.b(), mu),
              whitening.push(best.u(), mu),
              EIGENVALUE_FLOORS[stage - 1]);
      return whitening.unwhiten(eigenbasis, mu);
    }
    return programs == 0 ? CommonOps_DDRM.identity(problem.width()) : DiscBases.aligned(best.b());
  }
}
