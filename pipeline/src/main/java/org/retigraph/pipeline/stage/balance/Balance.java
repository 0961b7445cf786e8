package org.retigraph.pipeline.stage.balance;

/** How firing and silence are given equal say. */
public enum Balance {
  /** All frames are kept, and each class weighs half. */
  WEIGHT,
  /** As many frames of each class are drawn, as in the thesis. */
  SAMPLE,
  /** The commoner class has more say. */
  NONE
}
