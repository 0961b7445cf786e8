package org.retigraph.pipeline.stage.split;

/**
 * Holds out whole repeats, or else whole showings, whatever they show. The design's splitter deals
 * those out in place of blocks.
 */
public final class TrialsProtocol extends BlockedProtocol {
  public TrialsProtocol() {
    super("trials", "hold out whole trials, of stimuli that are trained on too");
  }

  @Override
  public HeldOutBy strictest() {
    return HeldOutBy.TRIALS;
  }
}
