package org.retigraph.pipeline.stage.score;

import java.util.List;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.TrainingSummary;

/**
 * One model's held-out result.
 *
 * @param heldOut empty for the response pattern, which is put together from several fits, and where
 *     outputs have results of their own, as their predictions are too many for the heap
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

  /** How each fold's training went. */
  public List<TrainingSummary> trainings() {
    return fits.trainings();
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
    return trainings().stream().mapToDouble(TrainingSummary::seconds).sum();
  }

  Evaluation judged(Judgement other) {
    return new Evaluation(fits, heldOut, score, difference, other);
  }
}
