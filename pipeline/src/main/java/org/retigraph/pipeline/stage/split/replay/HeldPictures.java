package org.retigraph.pipeline.stage.split.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;

/** The stretches in which the screen holds one picture: those that are blank, and the others. */
final class HeldPictures {
  /** A sudden change is this many times greater than what changes in the hold after it. */
  private static final double SUDDEN = 25;

  /** The holds from which a picture's share is estimated. */
  private static final int SAMPLE = 1024;

  /** A picture that is shown this many times as often as any other is the pause between them. */
  private static final int PAUSE_FACTOR = 3;

  /**
   * In gaps. What outlasts this and keeps changing visibly is faint noise, and no compressed still.
   */
  private static final int LONGEST_NOISY_HOLD = 4;

  /** Brief pictures that vary in fewer ways than this are the levels of a flicker. */
  private static final int LEAST_BRIEF_RANK = 8;

  /** In frames. Any natural movie has a few dull ones that look alike. */
  private static final int FEWEST_REPLAYED = 8;

  /** The frames from {@code from} up to but not including {@code to}. */
  record Hold(int from, int to) {
    int length() {
      return to - from;
    }
  }

  private final Sketches sketches;
  private final List<Hold> holds = new ArrayList<>();
  private final List<List<Hold>> byPicture = new ArrayList<>();
  private final List<Hold> brief = new ArrayList<>();
  private final boolean singleFrames;
  private final int gap;
  private final BitSet blank = new BitSet();

  HeldPictures(Sketches sketches, ReplaySearch.Scales scales) {
    this.sketches = sketches;
    singleFrames = scales.span() == 1;
    int shortest = singleFrames ? scales.fewestMoving() : scales.shortest();
    gap = scales.gap();
    findHolds();
    List<Hold> held = new ArrayList<>();

    for (Hold hold : holds) {
      if (sketches.uniform(hold.from)) {
        blank.set(hold.from, hold.to, hold.length() >= shortest);
      } else if ((hold.length() > gap || beginsSuddenly(hold)) && !isFaintNoise(hold)) {
        if (hold.length() >= shortest) {
          held.add(hold);
        } else if (singleFrames || !sketches.sparse(hold.from)) {
          // A vector that sees only one frame can be learned by heart whatever that shows.
          brief.add(hold);
        }
      }
    }
    List<List<Hold>> pictures = new ArrayList<>(grouped(held, 0, sketches.continuous()));
    if (scales.readyMade()) {
      removePause(pictures);
    }
    addHeld(pictures, shortest);
  }

  private void findHolds() {
    double same = sketches.samePicture();
    int end = 0;
    for (int frame : sketches.frames()) {
      if (frame >= end) {
        end = frame + 1;
        while (sketches.follows(end) && sketches.distance(frame, end, same) <= same) {
          end++;
        }
        holds.add(new Hold(frame, end));
      }
    }
  }

  /** A compressed still changes a little too, but it lies between two cuts and does not last. */
  private boolean isFaintNoise(Hold hold) {
    boolean cutOut =
        Math.min(sketches.step(hold.from), sketches.step(hold.to)) > 4 * sketches.samePicture();
    return (hold.length() > LONGEST_NOISY_HOLD * gap || !cutOut)
        && 2
                * IntStream.range(hold.from + 1, hold.to)
                    .filter(t -> sketches.step(t) > sketches.samePicture() / 4)
                    .count()
            > hold.length();
  }

  /** A smooth movement that slows down and turns round holds no picture. */
  private boolean beginsSuddenly(Hold hold) {
    double within =
        IntStream.range(hold.from + 1, hold.to)
            .mapToDouble(t -> sketches.distance(hold.from, t))
            .average()
            .orElse(0);
    return sketches.step(hold.from) > Math.max(4 * sketches.samePicture(), SUDDEN * within);
  }

  private List<List<Hold>> grouped(List<Hold> some, int leastRank, boolean continuous) {
    Sources copies =
        Copies.byDesign(
            some.stream().mapToInt(Hold::from).toArray(), sketches, leastRank, continuous);
    return List.copyOf(
        some.stream()
            .collect(
                Collectors.groupingBy(
                    hold -> copies.of(hold.from), TreeMap::new, Collectors.toList()))
            .values());
  }

  private void addHeld(List<List<Hold>> pictures, int shortest) {

    int[] drawn =
        Rows.sample(
            Rows.all(holds.size()), Math.min(SAMPLE, holds.size()), new SplittableRandom(0));
    List<Hold> sample = Arrays.stream(drawn).mapToObj(holds::get).toList();
    for (List<Hold> showings : pictures) {
      int longest = showings.stream().mapToInt(Hold::length).max().orElseThrow();
      if (longest > gap
          || (showings.size() > 1
              ? !oftenBrief(showings.get(0), sample, shortest)
              : longest > gap / 2)) {
        byPicture.add(showings);
      }
    }
  }

  /**
   * Ready-made features do not show that a blank screen is uniform, but it comes between all else.
   */
  private void removePause(List<List<Hold>> pictures) {
    pictures.sort(Comparator.comparingInt(showings -> -showings.size()));
    if (pictures.isEmpty()) {
      return;
    }
    List<Hold> commonest = pictures.get(0);
    int others =
        sketches.frames().length
            - blank.cardinality()
            - commonest.stream().mapToInt(Hold::length).sum();
    if (commonest.size() >= PAUSE_FACTOR * (pictures.size() > 1 ? pictures.get(1).size() : 1)
        && 10L * others >= sketches.frames().length) {
      pictures.remove(0).forEach(hold -> blank.set(hold.from, hold.to));
    }
  }

  /** Noise with few levels now and then draws the same one several times running. */
  private boolean oftenBrief(Hold picture, List<Hold> sample, int shortest) {
    double same = sketches.samePicture();
    List<Hold> alike =
        sample.stream()
            .filter(hold -> sketches.distance(hold.from, picture.from, same) <= same)
            .toList();
    return 4 * alike.stream().filter(hold -> hold.length() < shortest).count() > alike.size();
  }

  /** All the frames, cut wherever the picture has changed. */
  List<Hold> holds() {
    return holds;
  }

  /**
   * Each picture that is shown again or outlasts half the gap, with its showings in order.
   *
   * @param known the moving clips, whose frames must not make chance copies of others look designed
   */
  List<List<Hold>> byPicture(Sources known) {
    List<Hold> open = brief.stream().filter(hold -> known.isNew(hold.from)).toList();
    List<List<Hold>> all =
        Stream.concat(
                byPicture.stream(),
                grouped(open, LEAST_BRIEF_RANK, singleFrames && sketches.continuous()).stream()
                    .filter(showings -> showings.size() > 1))
            .toList();
    int replayed =
        all.stream()
            .flatMap(
                showings ->
                    showings.stream().filter(hold -> hold.from - showings.get(0).from > gap))
            .mapToInt(Hold::length)
            .sum();
    return replayed >= FEWEST_REPLAYED
        ? all
        : all.stream()
            .filter(showings -> showings.stream().anyMatch(hold -> hold.length() > gap / 2))
            .toList();
  }

  BitSet blank() {
    return blank;
  }
}
