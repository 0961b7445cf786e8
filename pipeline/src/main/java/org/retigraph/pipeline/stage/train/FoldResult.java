package org.retigraph.pipeline.stage.train;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.SolverReport;
import org.retigraph.model.transform.Loadings;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.stage.split.Fold;

/**
 * What one fold's fit leaves behind.
 *
 * @param scores one array for each of the fold's test sets
 * @param choice the tuned settings
 * @param innerScore their AUC, or explained variance, inside the training frames, or NaN if nothing
 *     was tuned
 * @param guessed as {@link Tuning.Tuned#guessed()}
 * @param importance as {@link Loadings#importance()}; empty if the model has no directions
 */
public record FoldResult(
    List<double[]> scores,
    String choice,
    double innerScore,
    boolean guessed,
    Optional<SolverReport> report,
    double[] importance,
    double seconds) {
  /** Scores that took no training. */
  public static FoldResult untrained(List<double[]> scores) {
    return new FoldResult(scores, "", Double.NaN, false, Optional.empty(), new double[0], 0);
  }

  /** The same score for all of a fold's test frames. */
  public static FoldResult constant(Fold fold, double score) {
    return untrained(
        fold.tests().stream()
            .map(test -> Arrays.stream(test).mapToDouble(frame -> score).toArray())
            .toList());
  }
}
