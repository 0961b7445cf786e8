package org.retigraph.pipeline.stage.split.replay;

import java.util.BitSet;
import java.util.stream.IntStream;

/** The frames from {@code from} up to but not including {@code to} recur {@code lag} earlier. */
record Match(int from, int to, int lag) {
  /** In matching frames: what one bad frame can cost, so that a match survives a single glitch. */
  private static final double WORST_MISMATCH = 5;

  /** Follows a frame and its earlier copy, forwards and backwards, while they stay alike. */
  static Match around(int frame, int lag, Likeness likeness, BitSet blank) {
    return new Match(
        frame - reach(frame, lag, -1, likeness, blank),
        frame + reach(frame, lag, 1, likeness, blank) + 1,
        lag);
  }

  /** How many frames a match goes on for, in the direction +1 or -1. */
  private static int reach(int start, int lag, int direction, Likeness likeness, BitSet blank) {
    double score = 0;
    double best = 0;
    int reach = 0;
    for (int t = start + direction;
        score >= best - WORST_MISMATCH && leadsTo(t, lag, direction, likeness.sketches());
        t += direction) {
      double gain = 1 - likeness.mismatch(t, t - lag, WORST_MISMATCH);
      // A blank screen matches anywhere, so it does not make up for a mismatch.
      score += score < best && blank.get(t) ? Math.min(0, gain) : gain;
      if (score > best) {
        best = score;
        reach = Math.abs(t - start);
      }
    }
    return reach;
  }

  /** Whether a step in a direction reaches a frame, and its copy, without leaving a stimulus. */
  static boolean leadsTo(int frame, int lag, int direction, Sketches sketches) {
    int later = Math.max(frame, frame - direction);
    return sketches.follows(later) && sketches.follows(later - lag);
  }

  IntStream frames() {
    return IntStream.range(from, to);
  }

  /** In nats, the surprise of all its changes, less what differs. Counting stops at enough. */
  double evidence(Likeness likeness, double enough) {
    double evidence = 0;
    for (int t = from; t < to && evidence < enough; t++) {
      double mismatch = likeness.mismatch(t, t - lag, WORST_MISMATCH);
      evidence += mismatch <= 1 ? likeness.surprise(t) : -(mismatch - 1) * (mismatch - 1);
    }
    return evidence;
  }
}
