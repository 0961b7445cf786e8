package org.retigraph.model.glmnn;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.SolverReport;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.DataException;
import org.retigraph.model.metric.MetricLearner;

/**
 * Approximates Equation 68 by the linear programs of Equation 75. The first has all scales at 1.
 * The discs are then aligned for as long as that gains anything, which is seldom, since a program
 * leaves them tight. Going beyond the thesis, it then changes basis between programs. A result that
 * is no better is not taken, so the objective never rises.
 */
final class GdpaSolver implements MarginSolver {
  /** A program that gains less than this share of the objective has stalled. */
  private static final double LEAST_GAIN = 1e-3;

  private static final int ROUGH_PROGRAMS = 3;

  /** Each stall moves on to the next floor, which turns M by smaller angles. */
  private static final double[] FLOORS = {0.1, 0.01, 0.001};

  /** Triplets times the square of M's distinct entries, which a program's time follows. */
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
   * Rough fits have lower limits. They come by the dozen, and as they come first and see only part
   * of the nodes, they must refuse whatever the full fit would.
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
    boolean warm = changeBasis && best.b().numRows > 0;
    // Stage 0 aligns, and each later one changes basis with its own floor.
    int stage = warm ? 1 : 0;
    int stages = changeBasis ? 1 + FLOORS.length : 1;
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
      DMatrixRMaj turned =
          DiscBases.turned(
              whitening.whiten(best.b(), mu), whitening.push(best.u(), mu), FLOORS[stage - 1]);
      return whitening.unwhiten(turned, mu);
    }
    return programs == 0 ? CommonOps_DDRM.identity(problem.width()) : DiscBases.aligned(best.b());
  }
}
