package org.retigraph.pipeline.stage.split;

import java.util.Optional;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.split.replay.Showings;

/** The frames that take part in an experiment, and which of them resemble each other by nature. */
public sealed interface FrameSet permits Timeline, ImageSet {
  /** A bootstrap over fewer stretches than this says nothing. */
  int FEWEST_STRETCHES = 5;

  /** Those that may be trained on: ascending, and numbered through the whole recording. */
  int[] frames();

  /** Those of test stimuli, which are only scored. */
  int[] testFrames();

  /**
   * Those of the frames whose stimuli have one use, and are held out by their repeats or are not.
   */
  FrameSet only(Use use, boolean byRepeats);

  /** How a frame's stimulus is held out. */
  Holdout holdout(int frame);

  /** Which frames show the same. */
  Showings showings();

  /** Which frames must share a fold, as they show the same or are of one of the user's groups. */
  Showings together();

  /** How many neighbouring frames must be resampled together, of so many different ones. */
  int stretchLength(int differentFrames);

  /** The frames in time, if they have any. */
  default Optional<Timeline> time() {
    return this instanceof Timeline timeline ? Optional.of(timeline) : Optional.empty();
  }

  /** Divides some of the frames, given as times, into folds that are {@link #apart}. */
  Splitter splitter(int gap, long seed);

  /** What is left of some training and scored frames once they share no part of the stimulus. */
  Split apart(int[] train, int[] scored, int gap);

  /** Stands for what {@link #splitter} does in cache keys. */
  String fingerprint();
}
