package org.retigraph.pipeline.stage.train;

import java.util.List;
import org.retigraph.pipeline.util.RunLog;

/** One combination's results, fold by fold. */
public record CombinationFits(Combination combination, List<FoldResult> folds) {
  public CombinationFits {
    folds = List.copyOf(folds);
  }

  /** Tells the user where its training fell short. */
  public void warn(RunLog log) {
    TrainingWarnings.stoppedShort(
        combination.title(), folds.stream().flatMap(fold -> fold.report().stream()).toList(), log);
    TrainingWarnings.guessed(folds.stream().anyMatch(FoldResult::guessed), log);
  }
}
