package org.retigraph.pipeline.stage.split;

/**
 * How one stimulus is held out.
 *
 * @param dealt whether its showings are dealt out to the folds, and not cut into blocks of time
 * @param repeats the number of its repeats if the folds divide those among them, and otherwise 1.
 *     Each fold then trains on all its frames, and scores all of them in other repeats.
 */
public record Holdout(HeldOutBy by, boolean dealt, int repeats) {
  public static final Holdout DEFAULT = inBlocks(HeldOutBy.STIMULUS);

  public static Holdout inBlocks(HeldOutBy by) {
    return new Holdout(by, false, 1);
  }

  /** By its repeats if it has several, and otherwise by its showings in time. */
  static Holdout ofTrials(int repeats) {
    return new Holdout(HeldOutBy.TRIALS, true, repeats);
  }

  public boolean byRepeats() {
    return repeats > 1;
  }
}
