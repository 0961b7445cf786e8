package org.retigraph.pipeline.stage.split;

import java.util.Optional;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.util.io.Source;

/**
 * How frames are held out.
 *
 * @param folds the number of blocks, or of sets of trials. Rates and spike trains have 5 by
 *     default.
 * @param gap the frames on each side of a held-out block that are not trained on; by default a safe
 *     number
 * @param train the training frames in each fold; by default all, or 300 in the thesis's protocol
 * @param validation in the thesis's protocol, the frames in each validation set
 * @param draws in the thesis's protocol, the number of training sets
 * @param validationSets in the thesis's protocol, the validation sets for each training set
 * @param repeat the one trial to use, counted from 0; by default all, or number 1 in the thesis's
 *     protocol
 * @param frames {@code FROM:TO} uses only these frames, without frame TO. A run extracts no others,
 *     but the command {@code extract} always does all.
 * @param balance the balancer; by default {@code weight}, or {@code sample} in the thesis's
 *     protocol
 * @param tuneThreshold whether tuning may move the threshold
 * @param byContent whether a clip that is shown again is held out wherever it appears. With {@code
 *     false} the folds are plain blocks.
 * @param groups a table of the still images, or of the stretches of a movie, that must share a fold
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
