package org.retigraph.pipeline.stage.split.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;

/** Follows pairs of like frames, and records the matches that are replays. */
final class Matcher {
  /** Frames this close, as a share of the contrast, still have most of what they show in common. */
  static final double MOSTLY_SAME = 0.5;

  /** Long matches are remembered in steps of this many frames, and not followed twice. */
  private static final int STEP = 16;

  /** The frames of a match that are compared to align it. */
  private static final int SAMPLE = 64;

  private record Followed(int step, int lag) {}

  private final Likeness likeness;
  private final Sketches sketches;
  private final Sources sources;
  private final BitSet blank;
  private final Set<Followed> followed = new HashSet<>();

  Matcher(Likeness likeness, Sources sources, BitSet blank) {
    this.likeness = likeness;
    this.sources = sources;
    this.blank = blank;
    sketches = likeness.sketches();
  }

  /**
   * Joins each match that is beyond the movie's own chance, as far as a further check bears it out.
   */
  void joinReplays(Function<Match, Optional<Match>> confirmed) {
    double chance = Chance.mostEvidence(likeness);
    List<Match> replays = new ArrayList<>();
    Snippets.propose(
        likeness,
        (one, other, half) -> {
          int later = Math.max(one, other);
          int lag = Math.abs(one - other);
          if (!separate(one, other)
              || !likeness.same(one, other)
              || !likeness.same(one - half, other - half)
              || followed.contains(new Followed(later / STEP, lag))) {
            return;
          }
          Match match = Match.around(later, lag, likeness, blank);
          for (int step = (match.from() + STEP - 1) / STEP; step < match.to() / STEP; step++) {
            followed.add(new Followed(step, lag));
          }
          if (match.evidence(likeness, chance) >= chance) {
            confirmed.apply(aligned(match, later)).map(this::join).ifPresent(replays::add);
          }
        });
    // Only now that every close copy has found its source do the looser ones get theirs.
    replays.forEach(this::fill);
  }

  /** Joins all that goes on alike from two frames that are known to show one picture. */
  void joinFrom(int earlier, int later) {
    join(Match.around(later, later - earlier, likeness, blank));
  }

  /** Whether two frames are not yet known to be of the same moment of one clip. */
  private boolean separate(int one, int other) {
    return likeness.apart(one, other) && likeness.apart(sources.of(one), sources.of(other));
  }

  /** In a smooth movie, the frames beside the right ones are alike too. This slides to the best. */
  private Match aligned(Match match, int start) {
    int[] frames = Rows.thinned(match.frames().toArray(), SAMPLE);
    int lag = match.lag();
    for (int direction : new int[] {1, -1}) {
      while (Match.leadsTo(start - lag - direction, 0, -direction, sketches)
          && likeness.apart(start, start - lag - direction)
          && fitsBetter(frames, lag, direction)) {
        lag += direction;
      }
    }
    return lag == match.lag() ? match : Match.around(start, lag, likeness, blank);
  }

  private boolean fitsBetter(int[] frames, int lag, int change) {
    return Arrays.stream(frames)
            .filter(t -> t >= lag && Match.leadsTo(t - lag - change, 0, -change, sketches))
            .mapToDouble(
                t -> sketches.distance(t, t - lag - change) - sketches.distance(t, t - lag))
            .sum()
        < 0;
  }

  /** Joins the frames that are the same as their copies, and gives the match without its pauses. */
  private Match join(Match match) {
    // A blank screen on either side of a clip matches too, whatever it belongs with.
    int from = match.from();
    int to = match.to();
    while (from + 1 < to && blank.get(from) && likeness.same(from, from + 1)) {
      from++;
    }
    while (to - 1 > from && blank.get(to - 1) && likeness.same(to - 1, to - 2)) {
      to--;
    }
    Match clip = new Match(from, to, match.lag());
    clip.frames()
        .filter(
            t ->
                likeness.same(t, t - clip.lag())
                    && inStep(t, t - clip.lag())
                    && separate(t, t - clip.lag()))
        .forEach(t -> sources.join(t, t - clip.lag()));
    return clip;
  }

  /** After a dropped frame or a longer pause, a smooth clip still matches, but a frame off. */
  private boolean inStep(int frame, int copy) {
    if (likeness.within(frame, copy, Likeness.ONE_PICTURE)) {
      return true;
    }
    double half = sketches.distance(frame, copy) / 2;
    return !(sketches.follows(copy) && sketches.distance(frame, copy - 1, half) < half)
        && !(sketches.follows(copy + 1)
            && copy + 1 < frame
            && sketches.distance(frame, copy + 1, half) < half);
  }

  /**
   * Takes in a replay's damaged frames, and the ready-made vectors at its ends that saw mostly it.
   */
  private void fill(Match match) {
    int lag = match.lag();
    IntStream.rangeClosed(edge(match.from(), lag, -1), edge(match.to() - 1, lag, 1))
        .filter(t -> blank.get(t) == blank.get(t - lag) || likeness.within(t, t - lag, MOSTLY_SAME))
        .filter(t -> separate(t, t - lag))
        .forEach(t -> sources.join(t, t - lag));
  }

  private int edge(int end, int lag, int outwards) {
    int t = end;
    while (Match.leadsTo(t + outwards, lag, outwards, sketches)
        && !blank.get(t + outwards)
        && sources.isNew(t + outwards)
        && likeness.within(t + outwards, t + outwards - lag, MOSTLY_SAME)) {
      t += outwards;
    }
    return t;
  }
}
