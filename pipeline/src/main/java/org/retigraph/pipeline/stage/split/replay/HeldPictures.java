package org.retigraph.pipeline.stage.split.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;

/** The stretches in which the screen holds one picture: those that are blank, and the others. */
final class HeldPictures {
  /** A picture that makes up more of all changes than this is a pause, or a level of a flicker. */
  private static final double MOST_SHARE = 0.3;

  /** With fewer showings than this, no share means anything. */
  private static final int FEWEST_SHOWINGS = 8;

  /** A sudden change is this many times greater than what changes in the hold after it. */
  private static final double SUDDEN = 25;

  /** The holds from which a picture's share is estimated. */
  private static final int SAMPLE = 1024;

  /** The frames from {@code from} up to but not including {@code to}. */
  record Hold(int from, int to) {
    int length() {
      return to - from;
    }
  }

  private final List<List<Hold>> byPicture = new ArrayList<>();
  private final BitSet blank = new BitSet();

  /**
   * Finds them.
   *
   * @param shortest the frames for which a picture must be held after a sudden change
   * @param gap a picture that is held for longer than this counts however it began
   */
  HeldPictures(Sketches sketches, int shortest, int gap) {
    double same = sketches.samePicture();
    List<Hold> holds = holds(sketches);
    List<Hold> pictures = new ArrayList<>();

    for (Hold hold : holds) {

      if (hold.length() >= shortest && sketches.uniform(hold.from)) {
        blank.set(hold.from, hold.to);
      } else if (hold.length() > gap
          || (hold.length() >= shortest && beginsSuddenly(hold, sketches))) {
        pictures.add(hold);
      }
    }
    Sources copies = Copies.among(pictures.stream().mapToInt(Hold::from).toArray(), sketches);
    Map<Integer, List<Hold>> grouped =
        pictures.stream()
            .collect(
                Collectors.groupingBy(
                    hold -> copies.of(hold.from), TreeMap::new, Collectors.toList()));
    int[] drawn =
        Rows.sample(
            Rows.all(holds.size()), Math.min(SAMPLE, holds.size()), new SplittableRandom(0));
    List<Hold> sample = Arrays.stream(drawn).mapToObj(holds::get).toList();
    for (List<Hold> showings : grouped.values()) {
      if (showings.size() == 1 && showings.get(0).length() <= gap / 2) {
        continue;
      }
      List<Hold> alike =
          sample.stream()
              .filter(hold -> sketches.distance(hold.from, showings.get(0).from, same) <= same)
              .toList();
      boolean common =
          showings.size() >= FEWEST_SHOWINGS && alike.size() > MOST_SHARE * sample.size();
      // Noise with few levels now and then draws the same one several times running.
      boolean mostlyBrief =
          2 * alike.stream().filter(hold -> hold.length() < shortest).count() > alike.size();
      if (common) {
        showings.forEach(hold -> blank.set(hold.from, hold.to));
      } else if (!mostlyBrief || showings.stream().anyMatch(hold -> hold.length() > gap)) {
        byPicture.add(showings);
      }
    }
  }

  /** A smooth movement that slows down and turns round holds no picture. */
  private static boolean beginsSuddenly(Hold hold, Sketches sketches) {
    double within =
        IntStream.range(hold.from + 1, hold.to)
            .mapToDouble(t -> sketches.distance(hold.from, t))
            .average()
            .orElse(0);
    return !sketches.follows(hold.from)
        || sketches.distance(hold.from, hold.from - 1)
            > Math.max(4 * sketches.samePicture(), SUDDEN * within);
  }

  private static List<Hold> holds(Sketches sketches) {
    List<Hold> holds = new ArrayList<>();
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
    return holds;
  }

  /** Each picture that is shown again or outlasts half the gap, with its showings in order. */
  List<List<Hold>> byPicture() {
    return byPicture;
  }

  BitSet blank() {
    return blank;
  }
}
