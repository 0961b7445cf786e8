package org.retigraph.pipeline.stage.split;

/**
 * Holds out whole repeats, or else whole showings, whatever they show. The design's splitter deals
 * those out in place of blocks.
 *
 * <p>Repeats are not divided under {@code protocol.groups}, {@code protocol.repeat} or {@code
 * protocol.train}, nor in {@code decode} and {@code compare}, which work on their mean. Only
 * showings within the movie are then held out.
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
