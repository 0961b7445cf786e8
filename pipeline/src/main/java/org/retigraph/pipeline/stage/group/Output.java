package org.retigraph.pipeline.stage.group;

/** One value that was recorded in each frame: a label, or one cell's spike count. */
public interface Output {

  /** The value in a frame, times its {@link #weight}. */
  double total(int frame);

  /** How much a frame counts in a mean; 0 if it was not observed. */
  int weight(int frame);

  /** The mean over some frames; 0 if none was observed. */
  double mean(int[] frames);

  /** Whether a frame was observed in several trials, which then show how noisy it is. */
  boolean repeated(int frame);

  /** The mean over the trials in use; NaN if the frame was not observed. */
  default double value(int frame) {
    return total(frame) / weight(frame);
  }

  /** That value in the unit that users know. */
  default double recorded(int frame) {
    return value(frame);
  }

  /** A model's prediction in the unit that users know. */
  default double predicted(double prediction) {
    return prediction;
  }
}
