package org.retigraph.pipeline.stage.split;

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

  /** Deals out one image of each kind, and its copies go with it. */
  @Override
  public Splitter splitter(int gap, long seed) {
    return new RandomFolds(seed, Optional.of(showings::source));
  }

  @Override
  public Split apart(int[] train, int[] scored, int gap) {
    return new Split(showings.apart(train, scored), scored);
  }

  @Override
  public String fingerprint() {
    return "images" + showings.fingerprint();
  }

  @Override
  public int stretchLength(int differentFrames) {
    return 1;
  }
}
