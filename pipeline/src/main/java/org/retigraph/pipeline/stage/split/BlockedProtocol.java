package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.plugin.AbstractProvider;
import org.retigraph.model.tuning.Split;

/** Contiguous blocks of time, each held out in turn. Still images get stratified folds. */
public sealed class BlockedProtocol extends AbstractProvider implements Protocol
    permits TrialsProtocol {
  public BlockedProtocol() {
    this("blocked", "hold out each block of time in turn, with a gap around it");
  }

  BlockedProtocol(String name, String description) {
    super(name, description);
  }

  @Override
  public boolean splitsRepeats() {
    return true;
  }

  /** Looks at the middle block, which loses a gap on each side that has the frames for one. */
  @Override
  public void check(CrossValidation design, Optional<Labels> onlyTarget) {
    long frames = design.frames().length;
    int folds = design.settings().folds();
    int gap = design.gap();
    long before = folds / 2 * frames / folds;
    long after = frames - (folds / 2 + 1) * frames / folds;
    requireEnough(design, (int) (Math.max(0, before - gap) + Math.max(0, after - gap)));
  }

  private static void requireEnough(CrossValidation design, int left) {
    int needed = Math.max(CrossValidation.LEAST_TRAIN, design.settings().train().orElse(0));
    if (left < needed) {
      throw new InputException(
          "Of "
              + design.frames().length
              + " frames, a fold and its gap of "
              + design.gap()
              + " leave only "
              + left
              + " to train on, fewer than "
              + needed
              + ". Use a longer recording, or lower protocol.train if it is set.");
    }
  }

  @Override
  public List<Fold> split(CrossValidation design, Labels labels) {
    int[] frames = design.frames();
    List<Fold> folds = new ArrayList<>();
    for (Split split :
        design.splitter().split(Rows.asDoubles(frames), labels, design.settings().folds())) {
      requireEnough(design, split.train().length);
      SplittableRandom random = design.random("subset", folds.size());
      int[] train =
          design
              .settings()
              .train()
              .map(
                  size ->
                      Arrays.stream(Rows.sample(split.train(), size, random)).sorted().toArray())
              .orElse(split.train());
      folds.add(Fold.of(Rows.pick(frames, train), Rows.pick(frames, split.test())));
    }
    return folds;
  }

  @Override
  public String describe(CrossValidation design) {
    int[] frames = design.frames();
    Holdout holdout = design.frameSet().holdout(frames[0]);
    int folds = design.settings().folds();
    if (holdout.byRepeats()) {
      return holdout.repeats()
          + " trials in "
          + Math.min(folds, holdout.repeats())
          + " folds, each held out in turn.";
    }
    int made = design.blocks(frames).size();
    if (design.frameSet().time().isEmpty()) {
      int distinct = design.frameSet().showings().distinctAmong(frames);
      return frames.length
          + " images in "
          + Math.min(made, distinct)
          + " stratified folds, each held out in turn.";
    }
    return frames.length
        + " frames in "
        + made
        + (holdout.dealt() ? " sets of trials" : " blocks")
        + ", each held out in turn with a gap of "
        + design.gap()
        + " frames.";
  }
}
