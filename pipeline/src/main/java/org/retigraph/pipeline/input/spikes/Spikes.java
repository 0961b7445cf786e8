package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.retigraph.extractors.FrameRate;

/** A recording's spikes, before they are matched to the stimulus's frames. */
public interface Spikes {
  /** One repeat of a stimulus, in seconds on the clock of the session's spikes. */
  record Showing(double start, double end) {
    public Showing {
      if (!(start <= end)) {
        throw new IllegalArgumentException("a showing cannot end before it starts");
      }
    }
  }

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

  /** The names in a table's column of stimuli; empty if there is none, or one has been picked. */
  default List<String> stimuli() {
    return List.of();
  }

  /**
   * The rows of one of {@link #stimuli}, in any letter case, and only the cells that have such
   * rows. Spikes that name no stimuli serve for any.
   *
   * @throws InputException if they name others
   */
  default Spikes ofStimulus(String name) {
    return this;
  }

  /**
   * When each repeat was shown. Empty if the spikes have no common clock: counts by frame, and
   * times by repeat or by stimulus.
   */
  default List<Showing> showings(int frames, Optional<FrameRate> rate) {
    return List.of();
  }

  /** The rate that the recorded frame times show, if there are any. */
  default Optional<FrameRate> recordedRate() {
    return Optional.empty();
  }
}
