package org.retigraph.pipeline.input.recording;

/** What a stimulus is for. */
public enum Use {
  /** It is trained on, and never scored. */
  TRAIN,
  /** It is scored, and never trained on. */
  TEST,
  /** Each part of it is held out and scored in turn. */
  BOTH
}
