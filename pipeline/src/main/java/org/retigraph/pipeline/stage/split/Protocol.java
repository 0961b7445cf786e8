package org.retigraph.pipeline.stage.split;

import java.util.Optional;

/** How frames are divided into those that are trained on and those that are scored. */
public enum Protocol {
  /** Contiguous blocks, each held out in turn, with a gap around it. */
  BLOCKED,
  /** Random frames of one repeat. Neighbours of a scored frame are trained on, so it leaks. */
  THESIS;

  /** The one repeat to use, or empty for all. */
  public Optional<Integer> repeat(ProtocolSettings settings, int repeats) {
    return settings
        .repeat()
        .or(() -> this == THESIS ? Optional.of(Math.min(1, repeats - 1)) : Optional.empty());
  }
}
