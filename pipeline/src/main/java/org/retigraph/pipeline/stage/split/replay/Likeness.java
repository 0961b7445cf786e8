package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** When two frames of a moving stimulus count as the same, and how surprising that is. */
final class Likeness {
  /** Copies differ by up to this share of what frames nearby differ by: a correlation of 0.9. */
  private static final double SAME = 0.1;

  /** Frames on each side that count as nearby. */
  private static final int NEARBY = 48;

  /** A frame is another one once it is this many tolerances away. */
  private static final double MOVED = 4;

  private static final int REFERENCES = 1024;

  /** So many matches among the references tell their share well enough. */
  private static final int ENOUGH_MATCHES = 12;

  private final Sketches sketches;
  private final double[] tolerances;
  private final int[] references;
  private final double[] surprises;

  private final double[] timing;

  Likeness(Sketches sketches, List<HeldPictures.Hold> holds) {
    this.sketches = sketches;
    references = sketches.sample(REFERENCES);
    tolerances = new double[sketches.count()];
    surprises = new double[sketches.count()];
    timing = new double[sketches.count() + 1];
    Map<Integer, Long> lengths =
        holds.stream()
            .collect(Collectors.groupingBy(HeldPictures.Hold::length, Collectors.counting()));
    for (HeldPictures.Hold hold : holds) {
      if (sketches.step(hold.to()) > sketches.typical()) {
        timing[hold.to()] =
            Math.log((double) holds.size() / lengths.getOrDefault(hold.length(), 1L));
      }
    }
    int end = 0;
    for (int frame : sketches.frames()) {
      if (frame >= end) {
        end = frame + 1;
        while (sketches.follows(end)) {
          end++;
        }
        measure(frame, end);
      }
    }
  }

  /**
   * The tolerance follows the local variance, so that faint noise beside strong noise is no copy.
   */
  private void measure(int from, int to) {
    // The floor is for rounding, where nothing varies.
    Arrays.fill(tolerances, from, to, 1e-6 * sketches.typical());
    double[] sums = new double[to - from + 1];
    double[] squares = new double[to - from + 1];
    for (int d = 0; d < sketches.width(); d++) {
      for (int i = 0; i < to - from; i++) {
        double value = sketches.value(from + i, d) - sketches.value(from, d);
        sums[i + 1] = sums[i] + value;
        squares[i + 1] = squares[i] + value * value;
      }
      for (int i = 0; i < to - from; i++) {
        int low = Math.max(0, i - NEARBY);
        int high = Math.min(to - from, i + NEARBY + 1);
        double mean = (sums[high] - sums[low]) / (high - low);
        double variance = (squares[high] - squares[low]) / (high - low) - mean * mean;
        tolerances[from + i] += SAME * 2 * Math.max(0, variance);
      }
    }
  }

  /** The distance in tolerances, so that copies have at most 1. It is cut off at {@code most}. */
  double mismatch(int first, int second, double most) {
    double tolerance = Math.max(Double.MIN_NORMAL, Math.min(tolerances[first], tolerances[second]));
    return Math.min(most, sketches.distance(first, second, most * tolerance) / tolerance);
  }

  boolean same(int first, int second) {
    return mismatch(first, second, 2) <= 1;
  }

  boolean moved(int first, int second) {
    return mismatch(first, second, MOVED) >= MOVED;
  }

  /** In nats: minus the logarithm of the share of all frames that are the same as this one. */
  double surprise(int frame) {
    if (surprises[frame] == 0) {
      surprises[frame] = -Math.log(shareWithin(frame, tolerances[frame]));
    }
    return surprises[frame];
  }

  /** In nats: how rare it is that the picture jumps after as many frames as it does here. */
  double surpriseOfTiming(int frame) {
    return timing[frame];
  }

  /** The share of all frames that have not moved away from this one. */
  double shareNear(int frame) {
    return shareWithin(frame, MOVED * tolerances[frame]);
  }

  private double shareWithin(int frame, double distance) {
    int matches = 0;
    int tried = 0;
    while (tried < references.length && matches < ENOUGH_MATCHES) {
      matches += sketches.distance(frame, references[tried++], distance) <= distance ? 1 : 0;
    }
    return Math.max(1.0, matches) / (tried + 1);
  }
}
