package org.retigraph.model.baseline.logistic;

import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.SolverType;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.baseline.BaselineProvider;
import org.retigraph.model.baseline.Scores;
import org.retigraph.model.baseline.linear.Filter;
import org.retigraph.model.baseline.linear.LinearModel;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.PrincipalAxes;

/**
 * Logistic regression by liblinear's primal Newton method, which draws no random numbers. It
 * minimises the mean loss plus {@code penalty |w|^2 / 2} on features of total variance 1.
 *
 * <p>The features are first rotated to their principal axes. That leaves the optimum where it is,
 * and makes liblinear's diagonal preconditioner nearly exact.
 */
public record Logistic(PenaltySettings settings) implements Trainer {
  /** Newton steps; a rough fit starts from the last candidate's optimum, which is near. */
  private static final int ROUGH_STEPS = 3;

  /** The least rows in each class. More represent firing probabilities better, but take longer. */
  private static final int FULL_ROWS = 4000;

  private static final int ROUGH_ROWS = 700;

  @Override
  public List<String> candidates() {
    return settings.candidates();
  }

  @Override
  public Fits start(Examples examples, Effort effort, long seed) {
    PrincipalAxes axes = PrincipalAxes.of(examples.vectors(), examples.count());
    double size = Math.sqrt(Arrays.stream(axes.variances()).sum());
    DMatrixRMaj directions = Dense.scaleRows(axes.axes().copy(), k -> 1 / size);
    LiblinearTable table =
        LiblinearTable.of(
            Dense.project(Moments.centred(examples.vectors(), axes.mean()), directions),
            Arrays.stream(axes.variances()).map(variance -> Math.sqrt(variance) / size).toArray(),
            examples.weights(),
            Math.max(examples.count(), effort == Effort.FULL ? FULL_ROWS : ROUGH_ROWS));
    int width = directions.numRows;
    // Each fit starts from the last; the final entry is the offset.
    double[] solution = new double[width + 1];
    solution[width] = Scores.priorLogit(examples.weights());
    Linear.disableDebugOutput();
    return candidate -> {
      double cost = 1 / (settings.penalties().get(candidate) * examples.count());
      Parameter parameter =
          effort == Effort.FULL
              ? new Parameter(SolverType.L2R_LR, cost, 1000, 1e-4)
              : new Parameter(SolverType.L2R_LR, cost, ROUGH_STEPS, 3e-3);
      parameter.setWeights(table.classWeights(), LiblinearTable.LABELS);
      parameter.setRegularizeBias(false);
      parameter.setInitSol(solution);
      if (width > 0) {
        double[] found = Linear.train(table.problem(), parameter).getFeatureWeights();
        System.arraycopy(found, 0, solution, 0, solution.length);
      }
      DMatrixRMaj along = Dense.asRow(Arrays.copyOf(solution, width));
      return Fit.of(
          model(new Filter(Blas.times(along, directions).data, axes.mean(), solution[width])));
    };
  }

  @Override
  public Model restore(State state) {
    return model(Filter.restore(state));
  }

  private static Model model(Filter filter) {
    return new LinearModel(filter, Scores::ofLogit, State.EMPTY);
  }

  /** Provides {@code logistic}. */
  public static final class Provider extends BaselineProvider<PenaltySettings> {
    public Provider() {
      super(
          "logistic",
          "logistic regression with a penalty (liblinear)",
          PenaltySettings.DEFAULT,
          Logistic::new);
    }
  }
}
