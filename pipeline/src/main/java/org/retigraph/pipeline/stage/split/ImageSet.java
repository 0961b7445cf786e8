package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.Optional;
import org.retigraph.model.tuning.Splitter;

/** Still images. They have no time, so each is independent of the others. */
public record ImageSet(int[] frames) implements FrameSet {
  @Override
  public int safeGap() {
    return 0;
  }

  @Override
  public Splitter splitter(int gap, long seed) {
    return Splitter.stratified(seed);
  }

  @Override
  public int[] apart(int[] train, int[] scored, int gap) {
    return Arrays.stream(train).filter(image -> Arrays.binarySearch(scored, image) < 0).toArray();
  }

  @Override
  public int firstShowing(int frame) {
    return frame;
  }

  @Override
  public String describe(int folds, int gap) {
    return frames.length + " images in " + folds + " stratified folds, each held out in turn.";
  }

  @Override
  public String fingerprint() {
    return "images";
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
