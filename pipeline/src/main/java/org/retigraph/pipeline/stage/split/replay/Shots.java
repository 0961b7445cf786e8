package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds replays of clips that are too short or too slow to stand out by how they change. Such a
 * clip begins with a cut and then moves smoothly, so its first frame serves to know it by.
 */
final class Shots {
  /** The change at a cut is this many times that between the frames after it. */
  private static final double CUT = 4;

  /** Each is looked for in the whole stimulus, so their number is bounded. */
  private static final int MOST_SOUGHT = 256;

  private Shots() {}

  /**
   * Proposes pairs of frames at which showings of one clip begin.
   *
   * @param shortest the frames for which a clip must move smoothly
   */
  static void propose(
      Sketches sketches,
      List<HeldPictures.Hold> holds,
      int shortest,
      SimilarPairs.Receiver receiver) {
    int[] starts =
        holds.stream()
            .filter(hold -> beginsShot(hold, sketches, shortest))
            .mapToInt(HeldPictures.Hold::from)
            .toArray();
    Sources copies = Copies.byDesign(starts, sketches, 0, sketches.continuous());
    Arrays.stream(starts)
        .filter(start -> !copies.isNew(start))
        .forEach(start -> receiver.accept(copies.of(start), start));
    // Where a clip happens to follow a similar one, there is no cut before it.
    int[] sought =
        Arrays.stream(starts)
            .filter(start -> !copies.isNew(start))
            .map(copies::of)
            .distinct()
            .limit(MOST_SOUGHT)
            .toArray();
    for (int start : sought) {
      double close = sketches.step(start + 1) / CUT;
      Arrays.stream(sketches.frames())
          .filter(t -> t != start && sketches.distance(start, t, close) < close)
          .forEach(t -> receiver.accept(start, t));
    }
  }

  /** A still begins with a cut too, but it also ends with one. */
  private static boolean beginsShot(HeldPictures.Hold hold, Sketches sketches, int shortest) {
    double cut = Math.min(sketches.step(hold.from()), sketches.typical());
    return cut > 4 * sketches.samePicture()
        && !sketches.uniform(hold.from())
        && IntStream.concat(
                IntStream.range(hold.from() + 1, hold.from() + shortest), IntStream.of(hold.to()))
            .allMatch(t -> CUT * sketches.step(t) < cut);
  }
}
