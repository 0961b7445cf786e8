package org.retigraph.model.trains;

/** What a prediction of spike trains reads. Each is a fit of its own. */
public enum Rung {
  /** The rate alone, moved and sharpened within its frames. It reads no recorded spike. */
  STIMULUS,
  /** The rate, and the cell's own earlier spikes. */
  HISTORY,
  /** Those, and its neighbours' earlier spikes. */
  COUPLING,
  /** The control: the cell's own earlier spikes, and no stimulus. */
  HISTORY_ALONE
}
