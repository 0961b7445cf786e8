package org.retigraph.pipeline.stage.split;

import java.util.Optional;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.util.io.Source;

/**
 * The {@code protocol.*} settings.
 *
 * @param folds the blocked protocol's number of blocks
 * @param gap frames on each side of a block that are not trained on; if empty, a safe number
 * @param train training frames in each fold; if empty, all (blocked) or 300 (thesis)
 * @param validation the thesis protocol's frames in each validation set
 * @param draws the thesis protocol's number of training sets
 * @param validationSets the thesis protocol's validation sets for each training set
 * @param repeat the one repeat to use; if empty, all (blocked) or number 1 (thesis)
 * @param frames the frames to use; if empty, all
 * @param balance if empty, by weight (blocked) or by sampling (thesis)
 * @param tuneThreshold whether a tuned model's threshold may be moved on the inner folds too
 * @param byContent whether whatever is shown again is held out in all its showings
 * @param groups names the still images, or the stretches of a movie, that must share a fold
 */
public record ProtocolSettings(
    int folds,
    Optional<Integer> gap,
    Optional<Integer> train,
    int validation,
    int draws,
    int validationSets,
    Optional<Integer> repeat,
    Optional<FrameRange> frames,
    Optional<Balancer> balance,
    boolean tuneThreshold,
    boolean byContent,
    Optional<Source> groups) {
  public static final ProtocolSettings DEFAULT =
      new ProtocolSettings(
          10,
          Optional.empty(),
          Optional.empty(),
          100,
          20,
          1,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          true,
          true,
          Optional.empty());

  public ProtocolSettings {
    if (folds < 2 || folds > 1000 || train.orElse(2) < 2 || validation < 2) {
      throw new IllegalArgumentException(
          "folds must be from 2 to 1000, and train and validation at least 2");
    }
    if (gap.orElse(0) < 0 || repeat.orElse(0) < 0) {
      throw new IllegalArgumentException("gap and repeat must be at least 0");
    }
    if (draws < 1 || validationSets < 1 || (long) draws * validationSets > 100_000) {
      throw new IllegalArgumentException(
          "draws and validation-sets must be at least 1, and their product at most 100000");
    }
  }

  public Tuning.Goal goal(Balancer chosen) {
    return chosen.equalisesErrors() && tuneThreshold
        ? Tuning.Goal.BALANCED_ACCURACY
        : Tuning.Goal.RANKING;
  }
}
