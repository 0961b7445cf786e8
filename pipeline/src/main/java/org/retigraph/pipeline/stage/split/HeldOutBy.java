package org.retigraph.pipeline.stage.split;

import org.retigraph.pipeline.util.settings.Values;

/** What was new to a model when it was scored, the strictest first. */
public enum HeldOutBy {
  /** The pictures, as in a checkerboard or a natural movie. */
  STIMULUS("new pictures"),

  /** The sequence. Its pictures recur, as they would in any further stimulus of that kind. */
  ORDER("new sequences of familiar pictures"),

  /** Only the trial, as with drifting gratings. */
  TRIALS("new trials of the training stimuli"),

  /** A saved model was given the spikes that it was trained on. */
  NOTHING("its own training spikes");

  /** Something counts as new if at most this share of it was trained on. */
  public static final double FEW = 0.1;

  private final String novelty;

  HeldOutBy(String novelty) {
    this.novelty = novelty;
  }

  /** What the model was scored on, in a few words. */
  public String novelty() {
    return novelty;
  }

  /** What a reader needs before any score. */
  public String sentence() {
    return (this == NOTHING ? "Nothing was held out" : "Held out by " + Values.format(this))
        + ": the model was scored on "
        + novelty
        + ".";
  }
}
