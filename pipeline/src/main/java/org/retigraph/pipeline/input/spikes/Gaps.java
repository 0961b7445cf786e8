package org.retigraph.pipeline.input.spikes;

import java.util.List;

/**
 * The times at which cells were not observed.
 *
 * @param spans in any order; they may overlap
 */
record Gaps(List<Span> spans) {
  static final Gaps NONE = new Gaps(List.of());

  /** From when to when, in seconds, one cell was not observed in one repeat. */
  record Span(int repeat, int cell, double from, double to) {}

  /** Marks each frame that a gap reaches into, in counts indexed (repeat, cell, frame). */
  void mark(short[][][] counts, FrameWindows windows) {
    int frames = counts[0][0].length;
    for (Span span : spans) {
      windows
          .slotsWithin(span.from(), span.to())
          .forEach(
              slot ->
                  counts[span.repeat() + (int) (slot / frames)][span.cell()][
                          (int) (slot % frames)] =
                      SpikeCounts.MISSING);
    }
  }
}
