package org.retigraph.pipeline.stage.split;

import java.util.Optional;
import org.retigraph.model.tuning.Splitter;

/** The frames that take part in an experiment, and which of them resemble each other by nature. */
public sealed interface FrameSet permits Timeline, ImageSet {
  /** Ascending, and numbered through the whole recording. */
  int[] frames();

  /** Frames further apart than this share neither their input nor their response. */
  int safeGap();

  /** The gap to keep, given the one that the user asked for. */
  int gap(Optional<Integer> wanted);

  /** How many neighbouring frames must be resampled together, of so many different ones. */
  int stretchLength(int differentFrames);

  /** The frames in time, if they have any. */
  Optional<Timeline> time();

  /** Divides some of the frames, given as times, into folds that keep a gap. */
  Splitter splitter(int gap, long seed);

  /** Those training frames that are more than a gap away from all of some scored frames. */
  int[] apart(int[] train, int[] scored, int gap);

  /** A frame's number in the first showing of its clip, which its other showings share. */
  int firstShowing(int frame);

  /** Folds made by {@link #splitter}, in a sentence. */
  String describe(int folds, int gap);

  /** Stands for what {@link #splitter} does in cache keys. */
  String fingerprint();
}
