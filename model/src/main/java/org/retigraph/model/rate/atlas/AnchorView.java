package org.retigraph.model.rate.atlas;

import java.util.List;
import java.util.Optional;

/**
 * A cell's anchor graph in the plane of the two directions along which frames spread most. It is
 * that of one fold's model, and the frames were held out from that model.
 *
 * @param anchors by ascending rate
 */
public record AnchorView(List<Anchor> anchors, List<Frame> frames) {
  /**
   * One anchor.
   *
   * @param rate the spikes a frame that it votes for
   * @param share of all held-out frames' votes
   * @param stimulus the mean of those frames' stimuli, weighted by their edges to it; empty if too
   *     few frames are near it, or the model does not read pixels
   */
  public record Anchor(
      float x, float y, float rate, float share, Optional<SpaceTimeImage> stimulus) {}

  /**
   * One held-out frame.
   *
   * @param frame its number in the recording
   * @param spikes the mean over its trials
   * @param anchor the one that its heaviest edge leads to
   */
  public record Frame(int frame, float x, float y, float spikes, int anchor) {}

  public AnchorView {
    int count = anchors.size();
    anchors = List.copyOf(anchors);
    frames = List.copyOf(frames);
    if (frames.stream().anyMatch(frame -> frame.anchor < 0 || frame.anchor >= count)) {
      throw new IllegalArgumentException("an edge must lead to an anchor");
    }
  }
}
