package org.retigraph.pipeline.stage.split.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.pipeline.stage.extract.Replays;

/**
 * The pictures that stay on the screen for long enough to be learned by heart: stills, and the
 * openings of clips that are too short or too slow to stand out by how they change.
 */
final class HeldPictures {
  /** The change into a held picture is this many times that within it. */
  private static final double CUT = 4;

  /** A picture with this share of all showings comes between the others, and is their pause. */
  private static final double PAUSE_SHARE = 0.4;

  /**
   * The frames from {@code from} up to but not including {@code to} show one picture.
   *
   * @param key the frame by which it is known
   * @param tolerance the share of the contrast by which another showing may differ
   */
  private record Hold(int from, int to, int key, double tolerance) {
    int length() {
      return to - from;
    }
  }

  private final Likeness likeness;
  private final Sketches sketches;
  private final ReplaySearch.Scales scales;
  private final BitSet blank = new BitSet();

  /** For each picture, its showings in order. */
  private final List<List<Hold>> showings;

  HeldPictures(Likeness likeness, ReplaySearch.Scales scales) {
    this.likeness = likeness;
    this.scales = scales;
    sketches = likeness.sketches();
    List<Hold> exact = runs(Likeness.ONE_PICTURE);
    List<Hold> uniform =
        exact.stream()
            .filter(hold -> uniform(hold.from) && hold.length() >= scales.shortest())
            .toList();
    uniform.forEach(hold -> blank.set(hold.from, hold.to));
    NavigableMap<Integer, Hold> held = new TreeMap<>();
    exact.stream()
        .filter(
            hold -> !uniform(hold.from) && (hold.length() > scales.gap() || followsCut(hold.from)))
        .forEach(hold -> held.put(hold.key, hold));
    addLooselyHeld(held);
    addAfterFades(held);
    Copies copies =
        Copies.among(
            held.keySet().stream().mapToInt(key -> key).toArray(),
            sketches,
            likeness::contrast,
            key -> Objects.requireNonNull(held.get(key)).tolerance);
    Sources pictures = copies.byChance() ? new Sources(sketches.count()) : copies.sources();
    Collection<List<Hold>> all =
        held.values().stream()
            .collect(
                Collectors.groupingBy(
                    hold -> pictures.of(hold.key), TreeMap::new, Collectors.toList()))
            .values();
    // A pause need not be uniform: it may have a border, or be known only by its features. But what
    // alternates with a uniform screen is a flash.
    all.stream()
        .filter(
            own -> own.size() > 2 * (1 + uniform.size()) && own.size() >= PAUSE_SHARE * held.size())
        .flatMap(List::stream)
        .filter(hold -> hold.length() >= Math.max(2, scales.shortest()))
        .forEach(hold -> blank.set(hold.from, hold.to));
    showings = all.stream().filter(own -> !blank.get(own.get(0).key)).toList();
  }

  /** All frames, cut wherever the picture has moved by a share of the contrast. */
  private List<Hold> runs(double tolerance) {
    BitSet starts = likeness.departures(tolerance);
    List<Hold> runs = new ArrayList<>();
    for (int from : starts.stream().toArray()) {
      int to = from + 1;
      while (sketches.follows(to) && !starts.get(to)) {
        to++;
      }
      runs.add(new Hold(from, to, from, tolerance));
    }
    return runs;
  }

  private boolean uniform(int frame) {
    return 2 * sketches.unevenness(frame) <= Likeness.ONE_PICTURE * likeness.contrast(frame);
  }

  /** Whether the picture jumps to a frame, and then changes little. */
  private boolean followsCut(int frame) {
    double jump = Math.min(sketches.step(frame), likeness.contrast(frame));
    return jump > CUT * Likeness.ONE_PICTURE * likeness.contrast(frame)
        && IntStream.range(frame + 1, frame + scales.shortest())
            .allMatch(t -> CUT * sketches.step(t) < jump);
  }

  /**
   * Adds the stills that fade in, or have grain or a blinking mark. Unlike a slow movement, such a
   * picture stays for a while, and is soon far away on either side.
   */
  private void addLooselyHeld(NavigableMap<Integer, Hold> held) {
    for (Hold run : runs(ReplaySearch.TOLERANCE)) {
      int middle = (run.from + run.to) / 2;
      int reach = Math.min(run.length() / 2, longestFade());
      if (run.length() >= Math.max(3, scales.shortest())
          && isFree(middle, held)
          && isLeft(run.from, -1, middle, reach)
          && isLeft(run.to - 1, 1, middle, reach)) {
        held.subMap(run.from, run.to).clear();
        held.put(middle, new Hold(run.from, run.to, middle, run.tolerance / 2));
      }
    }
  }

  /**
   * A clip that fades in from a nearly uniform screen has no cut, and is known by the frame after
   * its fade.
   */
  private void addAfterFades(NavigableMap<Integer, Hold> held) {
    IntPredicate faint =
        t -> 2 * sketches.unevenness(t) <= ReplaySearch.TOLERANCE * likeness.contrast(t);
    for (int last : Arrays.stream(sketches.frames()).filter(faint).toArray()) {
      int key = last + longestFade();
      if (IntStream.rangeClosed(last + 1, key)
          .allMatch(t -> sketches.follows(t) && !faint.test(t) && isFree(t, held))) {
        held.put(key, new Hold(key, key + 1, key, Likeness.ONE_PICTURE));
      }
    }
  }

  private int longestFade() {
    return scales.gap() / 4;
  }

  private boolean isFree(int frame, NavigableMap<Integer, Hold> held) {
    return !blank.get(frame)
        && Stream.of(held.floorEntry(frame), held.ceilingEntry(frame))
            .noneMatch(
                own -> own != null && own.getValue().from <= frame && frame < own.getValue().to);
  }

  /**
   * Whether, within a reach of a still's edge in the direction +1 or -1, the picture is far from
   * it.
   */
  private boolean isLeft(int edge, int outwards, int middle, int reach) {
    int far = edge;
    while (Math.abs(far - edge) < reach && Match.leadsTo(far + outwards, 0, outwards, sketches)) {
      far += outwards;
    }
    return far == edge || !likeness.within(far, middle, CUT * ReplaySearch.TOLERANCE);
  }

  /** The frames at which a held picture or a blank screen begins, even if it fades in. */
  BitSet beginnings() {
    BitSet beginnings = new BitSet();
    showings.stream()
        .flatMap(List::stream)
        .filter(hold -> hold.length() > 1)
        .forEach(hold -> beginnings.set(hold.from));
    Replays.Span.of(blank).forEach(run -> beginnings.set(run.from()));
    return beginnings;
  }

  /** The frames that show nothing that a model could recognise. */
  BitSet blank() {
    return blank;
  }

  /**
   * Joins the showings of each picture, with all that goes on alike from them, and the frames of
   * each showing.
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
    List<List<Hold>> joined =
        showings.stream().filter(own -> !plain || own.get(0).length() > scales.gap() / 2).toList();
    for (List<Hold> own : joined) {
      Hold first = own.get(0);
      firstShowings.set(first.from, first.to, sources.isNew(first.from));
      own.stream()
          .filter(hold -> sources.of(hold.key) != sources.of(first.key))
          .forEach(hold -> matcher.joinFrom(first.key, hold.key));
    }
    for (List<Hold> own : joined) {
      for (Hold hold : own) {
        IntStream.range(hold.from, hold.to).forEach(t -> sources.join(t, own.get(0).key));
      }
    }
    joinFades(joined, sources);
    return firstShowings;
  }

  /**
   * Showings of unequal length do not match frame by frame. So the frames beside a later one go
   * with it, up to a blank screen, while they still show it faintly and belong to nothing else.
   */
  private void joinFades(List<List<Hold>> joined, Sources sources) {
    BitSet taken = new BitSet();
    for (int t : Arrays.stream(sketches.frames()).filter(t -> !sources.isNew(t)).toArray()) {
      taken.set(t);
      taken.set(sources.of(t));
    }
    for (Hold hold :
        joined.stream()
            .flatMap(own -> own.stream().skip(1))
            .filter(own -> own.length() > 1)
            .toList()) {
      for (int outwards : new int[] {1, -1}) {
        int edge = outwards > 0 ? hold.to - 1 : hold.from;
        for (int t = edge + outwards;
            Math.abs(t - edge) <= longestFade()
                && Match.leadsTo(t, 0, outwards, sketches)
                && !blank.get(t)
                && showsFaintly(t, hold.key);
            t += outwards) {
          if (!taken.get(t)) {
            sources.join(t, hold.key);
            taken.set(t);
          }
        }
      }
    }
  }

  /** A fade may come from any brightness, which is left out of the distance. */
  private boolean showsFaintly(int frame, int picture) {
    double brighter = sketches.value(frame, 0) - sketches.value(picture, 0);
    return sketches.distance(frame, picture) - brighter * brighter < sketches.pattern(picture);
  }
}
