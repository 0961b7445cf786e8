package org.retigraph.pipeline.stage.score;

import java.util.List;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.FoldResult;

/**
 * One model's held-out result.
 *
 * @param heldOut empty for the response pattern, which is put together from several fits, and for
 *     firing rates, which are in {@code fits}
 * @param difference its headline score less that of the target's best model, with a paired interval
 */
public record Evaluation(
    CombinationFits fits,
    List<HeldOut> heldOut,
    Score score,
    Interval difference,
    Judgement judgement) {
  public Combination combination() {
    return fits.combination();
  }

  public List<FoldResult> folds() {
    return fits.folds();
  }

  public String features() {
    return combination().features().name();
  }

  public String model() {
    return combination().chain().name();
  }

  public Verdict verdict() {
    return judgement.verdict();
  }

  /** The time that its folds took, added up, also if they now came from the cache. */
  public double seconds() {
    return folds().stream().mapToDouble(FoldResult::seconds).sum();
  }

  Evaluation judged(Judgement other) {
    return new Evaluation(fits, heldOut, score, difference, other);
  }
}
