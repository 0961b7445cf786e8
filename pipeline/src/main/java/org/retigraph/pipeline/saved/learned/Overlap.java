package org.retigraph.pipeline.saved.learned;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.extract.Replays;
import org.retigraph.pipeline.stage.split.replay.Showings;

/**
 * What a search for replays found in the trained frames followed by the shown ones.
 *
 * @param inTime whether both are movies
 */
record Overlap(DMatrixRMaj trained, DMatrixRMaj shown, Showings showings, boolean inTime) {
  /** The frames at each end of a stretch that may only resemble it. */
  private static final int EDGE = 20;

  /** A copy's squared distance from its original is at most this many times the usual one. */
  private static final double SCATTER = 4;

  /** The stretches of shown frames that were trained on. */
  List<Replays.Span> stretches() {
    BitSet found = new BitSet();
    // Any two movies may have a blank screen in common.
    IntStream.range(0, shown.numRows)
        .filter(t -> source(t) < trained.numRows && !showings.blank(trained.numRows + t))
        .forEach(found::set);
    // Within a copy, a short pause or a few damaged frames belong to it.
    List<Replays.Span> pieces = Replays.Span.of(found);
    for (int k = 1; inTime && k < pieces.size(); k++) {
      if (pieces.get(k).from() - pieces.get(k - 1).to() <= EDGE) {
        found.set(pieces.get(k - 1).to(), pieces.get(k).from());
      }
    }
    return Replays.Span.of(found).stream().map(this::trimmed).toList();
  }

  private int source(int frame) {
    return showings.source(trained.numRows + frame);
  }

  /**
   * In a smooth movie, the frames just beyond those that were trained on look like them too. They
   * are told apart by matching worse than the frames further in.
   */
  private Replays.Span trimmed(Replays.Span span) {
    return !inTime || span.to() - span.from() <= 2 * EDGE
        ? span
        : new Replays.Span(firstCopy(span.from(), 1), firstCopy(span.to() - 1, -1) + 1);
  }

  private int firstCopy(int end, int inwards) {
    double[] inner =
        IntStream.range(EDGE, 2 * EDGE)
            .mapToDouble(k -> mismatch(end + inwards * k))
            .sorted()
            .toArray();
    int frame = end;
    while (Math.abs(frame - end) < EDGE && mismatch(frame) > SCATTER * inner[EDGE / 2]) {
      frame += inwards;
    }
    return frame;
  }

  /**
   * The squared distance to the most similar of the trained frames round its source, if it has one.
   */
  private double mismatch(int frame) {
    return IntStream.range(
            Math.max(0, source(frame) - 2 * EDGE),
            Math.min(trained.numRows, source(frame) + 2 * EDGE))
        .mapToDouble(other -> Dense.squaredDistance(shown, frame, trained, other))
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
