package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The times at which cells were not observed.
 *
 * @param spans in any order; they may overlap
 */
record Gaps(List<Span> spans) {
  static final Gaps NONE = new Gaps(List.of());

  /** From when to when, in seconds, one cell was not observed in one repeat. */
  record Span(int repeat, int cell, double from, double to) {}

  /** All time outside some intervals, which are given as starts and stops in turn. */
  static List<Span> outside(double[] edges, int cell) {
    List<Span> spans = new ArrayList<>();
    List<Integer> inOrder =
        IntStream.range(0, edges.length / 2)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> edges[2 * i]))
            .toList();
    double reached = Double.NEGATIVE_INFINITY;
    for (int i : inOrder) {
      if (edges[2 * i] > reached) {
        spans.add(new Span(0, cell, reached, edges[2 * i]));
      }
      reached = Math.max(reached, edges[2 * i + 1]);
    }
    spans.add(new Span(0, cell, reached, Double.POSITIVE_INFINITY));
    return spans;
  }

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
