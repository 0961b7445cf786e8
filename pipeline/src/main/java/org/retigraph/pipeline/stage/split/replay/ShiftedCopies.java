package org.retigraph.pipeline.stage.split.replay;

import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.model.data.Rows;

/** Judges matches of spectra by the frames themselves, place by place. */
record ShiftedCopies(Sketches sketches) {
  /**
   * A shifted copy differs by under this share of what unrelated frames do: a correlation of 0.2.
   */
  private static final double RESEMBLING = 0.8;

  /** A copy has ended once so many further frames have not made it more likely. */
  private static final int PATIENCE = 64;

  /**
   * In frames of a copy. The clip next to it can be as close for a few by chance, and a copy is
   * seldom half as many behind.
   */
  private static final double LEAST_GAIN = 16;

  /**
   * The whole copy that a match is part of, if its frames still resemble each other. Noise that is
   * moved by a whole check does not, and is a new stimulus to a cell. Nor is a match a copy if it
   * reaches far into its own source: it moves on and on, as an m-sequence does.
   */
  Optional<Match> around(Match match) {
    int lag = match.lag();
    int[] frames = match.frames().toArray();
    int[] shuffled = Rows.shuffled(frames, new SplittableRandom(0));
    double own = 0;
    double unrelated = 0;
    for (int i = 0; i < frames.length; i++) {
      own += distance(frames[i], frames[i] - lag) / frames.length;
      unrelated += distance(frames[i], shuffled[i] - lag) / frames.length;
    }
    if (own >= RESEMBLING * unrelated || frames.length >= 2 * lag) {
      return Optional.empty();
    }
    if (own <= ReplaySearch.TOLERANCE * unrelated) {
      return Optional.of(match);
    }
    // Spectra match only loosely, and so lose a shifted copy for a while now and then.
    return Optional.of(
        new Match(
            end(match.from(), lag, -1, own, unrelated),
            end(match.to() - 1, lag, 1, own, unrelated) + 1,
            lag));
  }

  /**
   * The frame up to which, in the direction +1 or -1, distances are a copy's and not unrelated
   * ones.
   */
  private int end(int start, int lag, int direction, double own, double unrelated) {
    int end = start;
    double sinceEnd = 0;
    for (int t = start + direction;
        Math.abs(t - end) <= PATIENCE
            && sinceEnd > -LEAST_GAIN / 2
            && Match.leadsTo(t, lag, direction, sketches);
        t += direction) {
      // From 1 for a copy's distance to -1 for an unrelated one. Two blank screens count for
      // nothing.
      double distance = distance(t, t - lag);
      sinceEnd += distance <= own / 4 ? 0 : 1 - 2 * (distance - own) / (unrelated - own);
      if (sinceEnd > LEAST_GAIN) {
        end = t;
        sinceEnd = 0;
      }
    }
    return end;
  }

  /** As a share of the two frames' own contrast, or any dim frames would pass for copies. */
  private double distance(int first, int second) {
    double distance = sketches.distance(first, second);
    // Two blank screens differ by their noise alone.
    return distance > Likeness.ONE_PICTURE * sketches.typical()
        ? Math.min(2, distance / (sketches.pattern(first) + sketches.pattern(second)))
        : 0;
  }
}
