package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.pipeline.stage.split.replay.Showings;

/**
 * Deals the showings of stimuli that are held out by trials to the folds, so that whatever one fold
 * scores, the others have shown. Blocks of time would not do that where a lab shows all trials of
 * one direction in a row.
 */
record Dealer(Timeline timeline, Showings together, int gap) {
  /** In gaps. Short showings stay together up to this length, as each cut costs two gaps. */
  private static final int SHORTEST = 4;

  /** Takes ascending frames, and gives each one's fold. */
  int[] foldsOf(int[] frames, int folds) {
    int[] foldOf = new int[frames.length];
    int[] sizes = new int[folds];
    // For each picture, how often each fold has it.
    Map<Integer, int[]> dealt = new HashMap<>();
    for (List<Integer> rows : pieces(frames, folds)) {
      List<int[]> counts =
          rows.stream()
              .map(row -> timeline.found().source(frames[row]))
              .map(source -> dealt.computeIfAbsent(source, unused -> new int[folds]))
              .toList();
      long[] overlaps = new long[folds];
      Arrays.setAll(overlaps, fold -> counts.stream().mapToLong(own -> own[fold]).sum());
      int chosen =
          IntStream.range(0, folds)
              .boxed()
              .min(
                  Comparator.<Integer>comparingLong(fold -> overlaps[fold])
                      .thenComparingInt(fold -> sizes[fold]))
              .orElseThrow();
      counts.forEach(own -> own[chosen]++);
      rows.forEach(row -> foldOf[row] = chosen);
      sizes[chosen] += rows.size();
    }
    return foldOf;
  }

  /** The positions of the frames, in runs of whole showings. One that overfills a fold is cut. */
  private List<List<Integer>> pieces(int[] frames, int folds) {
    IntPredicate begins = beginnings(frames, folds);
    double share = (double) frames.length / folds;
    double shortest = Math.min(SHORTEST * Math.max(1, gap), share / 2);
    double longest = Arrays.stream(frames).filter(begins).count() + 1 < folds ? share : 1.5 * share;
    List<List<Integer>> pieces = new ArrayList<>();
    Map<Integer, List<Integer>> bySource = new HashMap<>();
    List<Integer> piece = List.of();
    for (int row = 0; row < frames.length; row++) {
      int frame = frames[row];
      // Frames that must share a fold, as those of a user's group must, share a source.
      int source = together.source(frame);
      if (!bySource.containsKey(source)
          && (row == 0
              || piece.size() >= longest
              || (piece.size() >= shortest && begins.test(frame))
              || timeline.segmentOf(frame).first() > frames[row - 1])) {
        piece = new ArrayList<>();
        pieces.add(piece);
      }
      bySource.putIfAbsent(source, piece);
      Objects.requireNonNull(bySource.get(source)).add(row);
    }
    return pieces;
  }

  /** A showing begins after a pause or, with too few pauses, where a replay does. */
  private IntPredicate beginnings(int[] frames, int folds) {
    Showings found = timeline.found();
    IntPredicate afterPause = t -> t > 0 && found.blank(t - 1) && !found.blank(t);
    IntPredicate jumps =
        t ->
            t > 0
                && found.source(t) != found.source(t - 1) + 1
                && found.source(t) != found.source(t - 1);
    IntPredicate group = t -> together.source(t) == t && together.duration(t) > 1;
    return group.or(
        Arrays.stream(frames).filter(afterPause).count() + 1 >= folds ? afterPause : jumps);
  }
}
