package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;

/** Finds all that a stimulus shows again, in time nearly proportional to its length. */
public final class ReplaySearch {
  /** Frames that are this share of the typical distance apart do not resemble each other. */
  private static final double CUT = 0.25;

  /** In tolerances: a vector this close to another one saw mostly the same frames. */
  private static final double MOSTLY_SAME = 5;

  private ReplaySearch() {}

  /**
   * Finds the copies among still images, at any brightness and contrast, which then go with each
   * other's groups too.
   */
  public static Showings amongImages(Sketches sketches, Showings groups) {
    Sources sources = Copies.among(sketches.frames(), sketches);
    Sources patterns = Copies.among(sketches.frames(), sketches.patterns());
    for (int image : Rows.all(sketches.count())) {
      sources.join(image, groups.source(image));
      // Uniform images differ in nothing but their brightness.
      if (!sketches.uniform(image)) {
        sources.join(image, patterns.of(image));
      }
    }
    return Showings.ofImages(sources.toArray());
  }

  /**
   * The lengths, in frames, by which a stimulus is judged.
   *
   * @param shortest a simple picture that is held for less is only an element of a sequence
   * @param span what one vector sees
   * @param gap what keeps trained and scored frames apart
   * @param readyMade whether the sketches are of features, and not of the frames themselves
   */
  public record Scales(int shortest, int span, int gap, boolean readyMade) {
    /** Fewer than three frames show no movement, and do not show that a picture is held. */
    int fewestMoving() {
      return Math.max(3, shortest);
    }
  }

  /** Searches frames in time. */
  public static Showings inTime(Sketches sketches, Scales scales) {
    HeldPictures held = new HeldPictures(sketches, scales);
    BitSet blank = held.blank();
    Likeness likeness = new Likeness(sketches, held.holds());
    Sources sources = new Sources(sketches.count());
    MovingClips clips = new MovingClips(sketches, likeness, sources, blank, scales.fewestMoving());
    Shots.propose(sketches, held.holds(), scales.fewestMoving() + 1, clips::joinFrom);
    Snippets.propose(sketches, likeness, clips::consider);
    int[] moving = sources.toArray();

    BitSet cuts = new BitSet();
    BitSet firstHolds = new BitSet();
    for (List<HeldPictures.Hold> showings : held.byPicture(sources)) {
      HeldPictures.Hold first = showings.get(0);
      firstHolds.set(first.from(), first.to(), sources.isNew(first.from()));
      for (HeldPictures.Hold hold : showings) {
        IntStream.range(hold.from(), hold.to()).forEach(t -> sources.join(t, first.from()));
        cuts.set(hold.from());
      }
    }

    addEdges(moving, sketches, likeness, sources, blank, scales.gap());

    if (Arrays.stream(sketches.frames()).allMatch(sources::isNew)) {
      return Showings.ALL_NEW;
    }
    BitSet replayed = new BitSet();
    for (int t : sketches.frames()) {
      replayed.set(t, !sources.isNew(t) && !firstHolds.get(t));
      if (sketches.follows(t) && sketches.step(t) > CUT * sketches.typical()) {
        cuts.set(t);
      }
    }
    addPauses(sketches, sources, blank, replayed);
    return new Showings(sources.toArray(), replayed, blank, cuts);
  }

  /**
   * A ready-made vector near a clip's edge saw some frames of the clip and some of its neighbour,
   * and so has no exact copy. It goes with the clip while it saw mostly that. So does a single
   * damaged frame within a clip.
   *
   * @param moving each frame's source by the moving clips alone
   */
  private static void addEdges(
      int[] moving, Sketches sketches, Likeness likeness, Sources sources, BitSet blank, int most) {
    int[] ends = Arrays.stream(sketches.frames()).filter(t -> moving[t] != t).toArray();
    for (int direction : new int[] {1, -1}) {
      for (int end : ends) {
        int shift = end - moving[end];
        for (int t = end + direction; Math.abs(t - end) <= most; t += direction) {
          int second = Math.max(t, t - direction);
          if (!sketches.follows(second)
              || !sketches.follows(second - shift)
              || !sources.isNew(t)
              || blank.get(t)) {
            break;
          }
          boolean within =
              sketches.follows(t + 1)
                  && sketches.follows(t)
                  && moving[t + 1] == t + 1 - shift
                  && moving[t - 1] == t - 1 - shift;
          if (!within && likeness.mismatch(t, t - shift, MOSTLY_SAME) >= MOSTLY_SAME) {
            break;
          }
          sources.join(t, t - shift);
        }
      }
    }
  }

  /**
   * The response to a clip outlasts it, so the blank screen after a replay goes with the replay.
   */
  private static void addPauses(Sketches sketches, Sources sources, BitSet blank, BitSet replayed) {
    for (int t : sketches.frames()) {
      if (blank.get(t) && sources.isNew(t) && sketches.follows(t) && replayed.get(t - 1)) {
        int before = sources.of(t - 1);
        int next = before + 1;
        while (next < t && sources.of(next) == before && !blank.get(next)) {
          next++;
        }
        sources.join(t, next < t && blank.get(next) ? next : before);
        replayed.set(t);
      }
    }
  }
}
