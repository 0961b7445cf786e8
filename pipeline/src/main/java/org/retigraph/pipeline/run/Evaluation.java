package org.retigraph.pipeline.run;

import java.util.List;
import org.retigraph.pipeline.fit.FoldResult;
import org.retigraph.pipeline.score.HeldOut;
import org.retigraph.pipeline.score.Interval;
import org.retigraph.pipeline.score.Score;
import org.retigraph.pipeline.score.Verdict;

/**
 * One model's held-out result.
 *
 * @param difference its headline score less that of the target's best model, with a paired interval
 */
public record Evaluation(
    Entry entry,
    List<FoldResult> folds,
    List<HeldOut> heldOut,
    Score score,
    Interval difference,
    Verdict verdict) {
  public String features() {
    return entry.features().name();
  }

  public String model() {
    return entry.method().name();
  }

  /** The time that its folds took, added up, also if they now came from the cache. */
  public double seconds() {
    return folds.stream().mapToDouble(FoldResult::seconds).sum();
  }
}
