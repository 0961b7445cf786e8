package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The pictures that stay on the screen for long enough to be learned by heart: stills, and the
 * openings of clips that are too short or too slow to stand out by how they change.
 */
final class HeldPictures {
  /** The change at a cut is this many times that between the frames after it. */
  private static final double CUT = 4;

  /** A picture with this share of all showings comes between the others, and is their pause. */
  private static final double PAUSE_SHARE = 0.4;

  private final Likeness likeness;
  private final Sketches sketches;

  /** The frames at which one picture has given way to the next. */
  private final BitSet starts;

  private final BitSet blank = new BitSet();

  /** For each picture, the first frames of its showings, ascending. */
  private final List<List<Integer>> showings;

  private final int gap;

  HeldPictures(Likeness likeness, ReplaySearch.Scales scales) {
    this.likeness = likeness;
    sketches = likeness.sketches();
    gap = scales.gap();
    starts = likeness.departures(Likeness.ONE_PICTURE);
    starts.stream()
        .filter(t -> uniform(t) && end(t) - t >= scales.shortest())
        .forEach(t -> blank.set(t, end(t)));
    int[] held =
        starts.stream()
            .filter(t -> !uniform(t) && (end(t) - t > gap || followsCut(t, scales.shortest())))
            .toArray();
    Copies copies = Copies.among(held, sketches, t -> Likeness.ONE_PICTURE * likeness.contrast(t));
    Sources pictures = copies.byChance() ? new Sources(sketches.count()) : copies.sources();
    Collection<List<Integer>> all =
        Arrays.stream(held)
            .boxed()
            .collect(Collectors.groupingBy(pictures::of, TreeMap::new, Collectors.toList()))
            .values();
    // A pause need not be uniform: it may have a border, or be known only by its features. But what
    // alternates with a uniform screen is a flash.
    long uniformPauses = starts.stream().filter(blank::get).count();
    all.stream()
        .filter(
            own -> own.size() > 2 * (1 + uniformPauses) && own.size() >= PAUSE_SHARE * held.length)
        .flatMap(List::stream)
        .filter(t -> end(t) - t >= Math.max(2, scales.shortest()))
        .forEach(t -> blank.set(t, end(t)));
    showings = all.stream().filter(own -> !blank.get(own.get(0))).toList();
  }

  private boolean uniform(int frame) {
    return 2 * sketches.unevenness(frame) <= Likeness.ONE_PICTURE * likeness.contrast(frame);
  }

  /** The frame after the last that shows the same picture. */
  private int end(int start) {
    int end = start + 1;
    while (sketches.follows(end) && !starts.get(end)) {
      end++;
    }
    return end;
  }

  /** Whether the picture jumps to a frame, and then changes little for some frames in all. */
  private boolean followsCut(int frame, int shortest) {
    double jump = Math.min(sketches.step(frame), likeness.contrast(frame));
    return jump > CUT * Likeness.ONE_PICTURE * likeness.contrast(frame)
        && IntStream.range(frame + 1, frame + shortest)
            .allMatch(t -> CUT * sketches.step(t) < jump);
  }

  /** The frames that show nothing that a model could recognise. */
  BitSet blank() {
    return blank;
  }

  /**
   * Joins the showings of each picture, with all that follows them alike, and the frames of each
   * showing.
   *
   * @return the frames of those pictures' first showings
   */
  BitSet join(Sources sources) {
    Matcher matcher = new Matcher(likeness, sources, blank);
    BitSet firstShowings = new BitSet();
    // Among plain blocks of time, the gap is enough to keep a short still on one side.
    boolean plain =
        Arrays.stream(sketches.frames()).allMatch(sources::isNew)
            && showings.stream().allMatch(own -> own.size() == 1);
    List<List<Integer>> joined =
        showings.stream().filter(own -> !plain || end(own.get(0)) - own.get(0) > gap / 2).toList();
    for (List<Integer> own : joined) {
      int first = own.get(0);
      firstShowings.set(first, end(first), sources.isNew(first));
      own.stream()
          .filter(start -> sources.of(start) != sources.of(first))
          .forEach(start -> matcher.joinFrom(first, start));
    }
    for (List<Integer> own : joined) {
      for (int start : own) {
        IntStream.range(start, end(start)).forEach(t -> sources.join(t, own.get(0)));
      }
    }
    return firstShowings;
  }
}
