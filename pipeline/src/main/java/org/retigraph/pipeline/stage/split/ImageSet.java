package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.retigraph.model.tuning.RandomFolds;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.split.replay.Showings;

/** Still images. They have no time, so each is independent of all but its copies. */
public record ImageSet(int[] frames, Showings showings, Holdout holdout) implements FrameSet {
  public ImageSet(int[] frames, Showings showings) {
    this(frames, showings, Holdout.DEFAULT);
  }

  public ImageSet(int[] frames) {
    this(frames, Showings.ALL_NEW);
  }

  @Override
  public int[] testFrames() {
    return new int[0];
  }

  @Override
  public ImageSet only(Use use, boolean byRepeats) {
    return use == Use.BOTH && byRepeats == holdout.byRepeats()
        ? this
        : new ImageSet(new int[0], showings);
  }

  @Override
  public Holdout holdout(int frame) {
    return holdout;
  }

  @Override
  public Showings together() {
    return showings;
  }

  @Override
  public int safeGap() {
    return 0;
  }

  /** Deals out one image of each kind, and its copies go with it. */
  @Override
  public Splitter splitter(int gap, long seed) {
    return new RandomFolds(seed, Optional.of(showings::source));
  }

  @Override
  public Split apart(int[] train, int[] scored, int gap) {
    BitSet sources = new BitSet();
    Arrays.stream(scored).map(showings::source).forEach(sources::set);
    return new Split(
        Arrays.stream(train).filter(image -> !sources.get(showings.source(image))).toArray(),
        scored);
  }

  @Override
  public String describe(int folds, int gap) {
    return frames.length
        + " images in "
        + Math.min(folds, showings.distinctAmong(frames))
        + " stratified folds, each held out in turn.";
  }

  @Override
  public String fingerprint() {
    return "images" + showings.fingerprint();
  }

  @Override
  public int gap(Optional<Integer> wanted) {
    return 0;
  }

  @Override
  public int stretchLength(int differentFrames) {
    return 1;
  }

  @Override
  public Optional<Timeline> time() {
    return Optional.empty();
  }
}
