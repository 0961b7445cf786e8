package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;

/**
 * Finds moving clips that are shown again. From two frames that are alike, it follows both forwards
 * and backwards while they stay so, and then asks whether chance could have done that.
 */
final class MovingClips {
  /** One frame can cost a match this many matching frames, so that it survives a single glitch. */
  private static final double WORST_MISMATCH = 5;

  private static final double GIVE_UP = 6;

  /** Following a match into frames that are settled already adds evidence, but only so far. */
  private static final int MOST_SETTLED = 512;

  /**
   * A match must be as unlikely as one in the number of frames to this power; 2 counts the pairs.
   */
  private static final double CHANCE_POWER = 3;

  /** A frame is rare if less than this share of the stimulus resembles it. */
  private static final double RARE = 0.05;

  private static final int SLACK = 2;

  /** Long matches are remembered in steps of this many frames, and not followed twice. */
  private static final int STEP = 64;

  /**
   * The frames from {@code from} up to but not including {@code to} recur {@code shift} earlier.
   */
  private record Match(int from, int to, int shift) {
    IntStream frames() {
      return IntStream.range(from, to);
    }
  }

  private record Followed(int step, int shift) {}

  private final Sketches sketches;
  private final Likeness likeness;
  private final Sources sources;
  private final BitSet blank;
  private final int shortest;
  private final double beyondChance;
  private final Set<Followed> followed = new HashSet<>();

  MovingClips(Sketches sketches, Likeness likeness, Sources sources, BitSet blank, int shortest) {
    this.sketches = sketches;
    this.likeness = likeness;
    this.sources = sources;
    this.blank = blank;
    this.shortest = shortest;
    beyondChance = sketches.beyondChance(sketches.frames());
  }

  /** Takes two frames that are known to begin one clip, and joins all that goes on alike. */
  void joinFrom(int one, int other) {
    int later = Math.max(one, other);
    int earlier = Math.min(one, other);
    if (sources.of(one) != sources.of(other) && leavesBetween(earlier, later)) {
      Match match = follow(later, later - earlier);
      if (match.to - later >= shortest) {
        settle(match);
      }
    }
  }

  /** Takes the ends of two snippets that may be alike, and joins them if they are one clip. */
  void consider(int one, int other, int half) {
    int later = Math.max(sources.of(one), sources.of(other));
    int proposed = Math.min(sources.of(one), sources.of(other));
    if (later == proposed
        || !likeness.same(one - half, other - half)
        || !likeness.same(one, other)) {
      return;
    }
    int earlier = aligned(later, proposed, half);
    int shift = later - earlier;
    if (!likeness.same(later, earlier)
        || !leavesBetween(earlier, later)
        || followed.contains(new Followed(later / STEP, shift))) {
      return;
    }
    Match match = follow(later, shift);
    for (int step = (match.from + STEP - 1) / STEP; step < match.to / STEP; step++) {
      followed.add(new Followed(step, shift));
    }
    if (unlikely(match) || isRareAndClose(match)) {
      int best = bestShift(match);
      boolean known =
          best <= later && sketches.follows(later - best + 1) && likeness.same(later, later - best);
      settle(best != shift && known ? follow(later, best) : match);
    }
  }

  private Match follow(int frame, int shift) {
    return new Match(frame - reach(frame, shift, -1), frame + reach(frame, shift, 1) + 1, shift);
  }

  /** A match that began in a pause, or among noisy frames, may be off by a few frames. */
  private int bestShift(Match match) {
    IntPredicate comparable =
        t ->
            IntStream.rangeClosed(1 - SLACK, SLACK)
                .allMatch(k -> sketches.follows(t - match.shift + k));
    int[] frames =
        Arrays.stream(Rows.thinned(match.frames().toArray(), STEP)).filter(comparable).toArray();
    return IntStream.of(0, -1, 1, -SLACK, SLACK)
        .map(change -> match.shift + change)
        .filter(shift -> 2 * shift > match.shift + 1 || shift == match.shift)
        .boxed()
        .min(
            Comparator.comparingDouble(
                shift ->
                    Arrays.stream(frames).mapToDouble(t -> sketches.distance(t, t - shift)).sum()))
        .orElseThrow();
  }

  /** In a smooth movie, the frames beside the right one are alike too. This slides to the best. */
  private int aligned(int later, int proposed, int half) {
    int best = proposed;
    for (int moves = 0; moves < 2 * half + 8; moves++) {
      double own = sketches.distance(later, best);
      if (sketches.follows(best) && sketches.distance(later, best - 1, own) < own) {
        best--;
      } else if (sketches.follows(best + 1)
          && best + 1 < later
          && sketches.distance(later, best + 1, own) < own) {
        best++;
      } else {
        break;
      }
    }
    return best;
  }

  /** Frames between which nothing else was shown are one showing. */
  private boolean leavesBetween(int earlier, int later) {
    return later - earlier > STEP
        || IntStream.rangeClosed(earlier + 1, later)
            .anyMatch(t -> !sketches.follows(t) || likeness.moved(t, later));
  }

  /** How many frames the match goes on for, in the direction +1 or -1. */
  private int reach(int start, int shift, int direction) {
    double score = 0;
    double best = 0;
    int reach = 0;
    int settled = 0;
    for (int t = start + direction;
        score > best - GIVE_UP && settled < MOST_SETTLED;
        t += direction) {
      int second = Math.max(t, t - direction);
      if (!sketches.follows(second) || !sketches.follows(second - shift)) {
        break;
      }
      double gain = 1 - likeness.mismatch(t, t - shift, WORST_MISMATCH);
      // A blank screen matches anywhere, so it does not make up for a mismatch.
      score += score < best && blank.get(t) ? Math.min(0, gain) : gain;
      settled += sources.isNew(t) ? 0 : 1;
      if (score > best) {
        best = score;
        reach = Math.abs(t - start);
      }
    }
    return reach;
  }

  /**
   * Each time that the picture has changed and still matches, the evidence grows by how rare the
   * picture is: by 0.7 nats for a binary flicker, and by 7 for a checkerboard. If how long the last
   * one was held is rarer still, that counts instead: in a binary flicker it implies the picture.
   */
  private boolean unlikely(Match match) {
    double needed = CHANCE_POWER * Math.log(sketches.frames().length);
    double evidence = 0;
    int changes = 0;
    int last = match.from;
    for (int t = match.from; t < match.to && evidence < needed; t++) {
      if (!likeness.same(t, t - match.shift)) {
        evidence -= likeness.mismatch(t, t - match.shift, WORST_MISMATCH) - 1;
      } else if (t == match.from || likeness.moved(t, last)) {
        evidence += Math.max(likeness.surprise(t), changes > 1 ? likeness.surpriseOfTiming(t) : 0);
        changes++;
        last = t;
      }
    }
    // A few slow flashes carry little evidence, but it is no chance if they fill the recording.
    return evidence >= needed
        || (changes > 2 && 2 * (match.to - match.from) >= sketches.frames().length);
  }

  /** A short, smooth clip hardly changes, so it must stand out by its pictures alone. */
  private boolean isRareAndClose(Match match) {
    return match.to - match.from >= 2 * shortest
        && match.frames().anyMatch(t -> !likeness.same(match.from, t))
        && match
                .frames()
                .mapToDouble(t -> sketches.distance(t, t - match.shift))
                .average()
                .orElseThrow()
            <= beyondChance
        && match.frames().skip(1).noneMatch(t -> likeness.moved(t, t - 1))
        && likeness.shareNear((match.from + match.to) / 2) < RARE;
  }

  private void settle(Match match) {
    // The blank screen on either side of a clip matches too, whatever it belongs with.
    int from = match.from;
    int to = match.to;
    while (from + 1 < to && blank.get(from) && likeness.same(from, from + 1)) {
      from++;
    }
    while (to - 1 > from && blank.get(to - 1) && likeness.same(to - 1, to - 2)) {
      to--;
    }
    for (int t = from; t < to; t++) {
      int copy = t - match.shift;
      // A cycle that takes no whole number of frames slips a little in each turn, so the first
      // showing must be close too.
      if (sources.isNew(t)
          && likeness.same(t, copy)
          && likeness.mismatch(t, sources.of(copy), 3) <= 2) {
        sources.join(t, copy);
      }
    }
  }
}
