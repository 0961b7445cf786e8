package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.BitSet;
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

  /** The frames that a gap reaches into or that were never shown, indexed (repeat, cell). */
  BitSet[][] missing(int repeats, int cells, int frames, FrameWindows windows) {
    BitSet[][] missing = new BitSet[repeats][cells];
    Arrays.stream(missing).forEach(repeat -> Arrays.setAll(repeat, cell -> new BitSet(0)));
    for (Span span : spans) {
      windows
          .slotsWithin(span.from(), span.to())
          .forEach(
              slot ->
                  missing[span.repeat() + (int) (slot / frames)][span.cell()].set(
                      (int) (slot % frames)));
    }
    windows
        .unshown()
        .forEach(
            slot ->
                Arrays.stream(missing[(int) (slot / frames)])
                    .forEach(cell -> cell.set((int) (slot % frames))));
    return missing;
  }
}
