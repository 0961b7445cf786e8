package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * When two frames count as the same, when the picture has changed, and how surprising it is that
 * another part of the movie changes in the same way. Distances are judged against the contrast
 * nearby, so faint noise is as much a stimulus as the strong steps beside it.
 */
final class Likeness {
  /** Frames this close, as a share of the contrast, show one picture, whatever compression did. */
  static final double ONE_PICTURE = 0.02;

  /** The picture has changed once it has moved this share of the contrast beyond the tolerance. */
  private static final double CHANGE = 0.3;

  /** Frames on each side that count as nearby: a few seconds, and so longer than most stills. */
  private static final int NEARBY = 128;

  private static final int REFERENCES = 1024;

  /** So many matches among the references tell their share well enough. */
  private static final int ENOUGH_MATCHES = 12;

  private final Sketches sketches;
  private final double tolerance;
  private final double[] contrasts;
  private final int[] references;

  /** The frames at which the picture has changed, ascending, and how many lie up to each frame. */
  private final int[] changes;

  private final int[] changesUpTo;
  private final Map<Integer, Long> intervals;

  /** By change; 0 until it is asked for. */
  private final double[] surprises;

  /** Copies may differ by {@code tolerance} of the contrast: 1 less their correlation. */
  Likeness(Sketches sketches, double tolerance) {
    this.sketches = sketches;
    this.tolerance = tolerance;
    references = sketches.sample(REFERENCES);
    contrasts = new double[sketches.count()];
    for (int from : Arrays.stream(sketches.frames()).filter(t -> !sketches.follows(t)).toArray()) {
      int to = from + 1;
      while (sketches.follows(to)) {
        to++;
      }
      measureContrasts(from, to);
    }
    BitSet changed = departures(tolerance + CHANGE);
    changes = changed.stream().toArray();
    changesUpTo = new int[sketches.count()];
    Arrays.setAll(changesUpTo, t -> (t > 0 ? changesUpTo[t - 1] : 0) + (changed.get(t) ? 1 : 0));
    intervals =
        IntStream.range(1, changes.length)
            .mapToObj(k -> changes[k] - changes[k - 1])
            .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    surprises = new double[changes.length];
  }

  /**
   * A frame's contrast is its mean distance from the frames on its quieter side. In a long still
   * that is only the noise of compression, so a picture has at least the contrast of its own
   * pattern.
   */
  private void measureContrasts(int from, int to) {
    int length = to - from;
    int window = Math.min(length, NEARBY);
    double[][] sides = new double[2][length];
    double[] sums = new double[length + 1];
    double[] squares = new double[length + 1];
    for (int d = 0; d < sketches.width(); d++) {
      for (int i = 0; i < length; i++) {
        double value = sketches.value(from + i, d) - sketches.value(from, d);
        sums[i + 1] = sums[i] + value;
        squares[i + 1] = squares[i] + value * value;
      }
      for (int side = 0; side < 2; side++) {
        for (int i = 0; i < length; i++) {
          int low = Math.max(0, Math.min(length - window, side == 0 ? i + 1 - window : i));
          double own = sums[i + 1] - sums[i];
          double mean = (sums[low + window] - sums[low]) / window;
          sides[side][i] +=
              (squares[low + window] - squares[low]) / window - 2 * own * mean + own * own;
        }
      }
    }
    // The floor is for rounding, where nothing varies.
    double least = Math.max(1e-30, 1e-5 * sketches.typical());
    for (int i = 0; i < length; i++) {
      contrasts[from + i] =
          Math.max(Math.max(least, sketches.pattern(from + i)), Math.min(sides[0][i], sides[1][i]));
    }
  }

  /** The frames that are over a share of the contrast away from the last such frame. */
  BitSet departures(double share) {
    BitSet departures = new BitSet();
    int last = 0;
    for (int t : sketches.frames()) {
      if (!sketches.follows(t) || !within(t, last, share)) {
        departures.set(t);
        last = t;
      }
    }
    return departures;
  }

  Sketches sketches() {
    return sketches;
  }

  double contrast(int frame) {
    return contrasts[frame];
  }

  /** Whether two frames differ by at most a share of the lesser of their contrasts. */
  boolean within(int first, int second, double share) {
    double most = share * Math.min(contrasts[first], contrasts[second]);
    return sketches.distance(first, second, most) <= most;
  }

  boolean same(int first, int second) {
    return within(first, second, tolerance);
  }

  /** The distance in tolerances, so that copies have at most 1. It is cut off at {@code most}. */
  double mismatch(int first, int second, double most) {
    double unit = tolerance * Math.min(contrasts[first], contrasts[second]);
    return Math.min(most, sketches.distance(first, second, most * unit) / unit);
  }

  int[] changes() {
    return changes;
  }

  /** Whether something else was shown between two frames. If not, they are of one showing. */
  boolean apart(int first, int second) {
    return Math.abs(changesUpTo[first] - changesUpTo[second]) >= 2;
  }

  /**
   * In nats, how unlikely it is that a frame is matched by chance: 0 unless the picture has just
   * changed. It is the rarity of the new picture: 0.7 in a binary flicker, and 7 in a checkerboard.
   * If the picture jumps, and the time since the last change is rarer still, it is that instead.
   */
  double surprise(int frame) {
    int k = changesUpTo[frame] - 1;
    if (changes[k] != frame) {
      return 0;
    }
    if (surprises[k] == 0) {
      boolean jumps = sketches.follows(frame) && !within(frame, frame - 1, 1);
      double timing =
          jumps ? (double) intervals.getOrDefault(frame - changes[k - 1], 1L) / changes.length : 1;
      surprises[k] = -Math.log(Math.min(timing, shareLike(frame)));
    }
    return surprises[k];
  }

  private double shareLike(int frame) {
    int matches = 0;
    int tried = 0;
    while (tried < references.length && matches < ENOUGH_MATCHES) {
      matches += same(frame, references[tried++]) ? 1 : 0;
    }
    return Math.max(1.0, matches) / (tried + 1);
  }
}
