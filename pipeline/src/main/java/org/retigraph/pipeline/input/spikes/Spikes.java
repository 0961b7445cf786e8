package org.retigraph.pipeline.input.spikes;

import java.util.Optional;
import java.util.OptionalInt;
import org.retigraph.extractors.FrameRate;

/** A recording's spikes, before they are matched to the stimulus's frames. */
public interface Spikes {
  /** How many frames the spikes themselves say that there are, if they do. */
  OptionalInt frames();

  /** How many frames there are at a rate, if the spikes themselves say so. */
  default OptionalInt framesAt(Optional<FrameRate> rate) {
    return frames();
  }

  /**
   * Counts the spikes in each frame.
   *
   * @throws InputException if they do not fit a stimulus of that length
   */
  SpikeCounts perFrame(int frames, Optional<FrameRate> rate);
}
