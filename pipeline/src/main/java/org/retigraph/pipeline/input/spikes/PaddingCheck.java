package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Tells silence that was recorded from silence that only fills up an array, and from gaps. */
final class PaddingCheck {
  /** Cells that fire this many spikes in a repeat are all silent in one out of 20,000 by chance. */
  static final int LIVELY = 10;

  private PaddingCheck() {}

  /**
   * Leaves out padded repeats, and notes the cells that are silent in all repeats or the last.
   *
   * @param mayBePadding false for a repeat that is known to have been recorded
   */
  static SpikeCounts review(
      Source source, SpikeCounts spikes, IntPredicate mayBePadding, RunLog log) {
    short[][][] counts = spikes.counts();
    noteMissing(source, spikes, log);
    long[] totals =
        Arrays.stream(counts)
            .mapToLong(repeat -> Arrays.stream(repeat).mapToLong(PaddingCheck::sum).sum())
            .toArray();
    IntPredicate empty =
        r -> totals[r] == 0 && Arrays.stream(counts[r]).allMatch(train -> missing(train) == 0);
    int[] filled = IntStream.range(0, totals.length).filter(empty.negate()).toArray();
    boolean padded = isPadded(totals, empty, mayBePadding);
    if (padded && filled.length < totals.length) {
      log.leftOut(totals.length - filled.length + " of " + totals.length + " trials, as padding");
    }
    if (filled.length < totals.length) {
      log.note(
          "Trials of "
              + source
              + " with no spike at all, counted from 0: "
              + Listed.ids(
                  "trial", IntStream.range(0, totals.length).filter(empty).boxed().toList())
              + (padded
                  ? ". They were left out as padding, and protocol.repeat counts those that are"
                      + " left."
                  : ". They were kept as silent; remove any that was not recorded."));
    }
    SpikeCounts kept = spikes.only(r -> !padded || !empty.test(r), cell -> true);
    List<String> silent = new ArrayList<>();
    List<String> lost = new ArrayList<>();
    for (int cell = 0; cell < spikes.cells().size(); cell++) {
      List<short[]> trains = trains(kept, cell);
      long[] own = trains.stream().mapToLong(PaddingCheck::sum).toArray();
      int last = own.length - 1;
      if (own[last] == 0
          && lively(own)
          && missing(trains.get(last)) == 0
          && !empty.test(padded ? filled[last] : last)) {
        lost.add(spikes.cells().get(cell));
      } else if (Arrays.stream(own).sum() == 0
          && trains.stream().anyMatch(train -> missing(train) < train.length)) {
        silent.add(spikes.cells().get(cell));
      }
    }
    if (!silent.isEmpty()) {
      log.note("Silent throughout the stimulus, and kept: " + Listed.ids("cell", silent) + ".");
    }
    if (!lost.isEmpty()) {
      log.note(
          "Firing well but silent in the last trial, which may be padding: "
              + Listed.ids("cell", lost)
              + ".");
    }
    return kept;
  }

  /**
   * Whether the empty repeats are padding, which lies at the ends. An empty repeat among the others
   * shows that the cells can be silent.
   *
   * @param totals the spikes in each repeat
   */
  static boolean isPadded(long[] totals, IntPredicate empty, IntPredicate mayBePadding) {
    int[] filled = IntStream.range(0, totals.length).filter(empty.negate()).toArray();
    return lively(totals)
        && IntStream.range(0, totals.length).filter(empty).allMatch(mayBePadding)
        && filled[filled.length - 1] - filled[0] + 1 == filled.length;
  }

  private static List<short[]> trains(SpikeCounts spikes, int cell) {
    return Arrays.stream(spikes.counts()).map(repeat -> repeat[cell]).toList();
  }

  /** Says how many counts are missing, and refuses a recording that has no others. */
  static void noteMissing(Source source, SpikeCounts spikes, RunLog log) {
    long[] missing = new long[spikes.cells().size()];
    Arrays.setAll(
        missing, cell -> trains(spikes, cell).stream().mapToLong(PaddingCheck::missing).sum());
    long total = Arrays.stream(missing).sum();
    long all = (long) spikes.repeats() * missing.length * spikes.frames();
    if (total == all) {
      throw new InputException(
          source
              + " says that no cell was observed in any frame of the stimulus. Check the file, and"
              + " when the stimulus was shown.");
    }
    if (total > 0) {
      log.note(
          "Counts of "
              + source
              + " that are missing, and are not taken for silence: "
              + total
              + " of "
              + all
              + ", in the cells "
              + Listed.some(
                  IntStream.range(0, missing.length)
                      .filter(cell -> missing[cell] > 0)
                      .mapToObj(spikes.cells()::get)
                      .toList())
              + ".");
    }
  }

  private static int missing(short[] counts) {
    int missing = 0;
    for (short count : counts) {
      missing += count == SpikeCounts.MISSING ? 1 : 0;
    }
    return missing;
  }

  /** Whether the repeats that have spikes have too many for an empty one to be chance. */
  private static boolean lively(long[] totals) {
    return Arrays.stream(totals).filter(total -> total > 0).average().orElse(0) >= LIVELY;
  }

  static long sum(short[] counts) {
    long sum = 0;
    for (short count : counts) {
      sum += Math.max(0, count);
    }
    return sum;
  }
}
