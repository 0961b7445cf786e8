package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Tells silence that was recorded from silence that only fills up an array, and from gaps. */
final class PaddingCheck {
  /** Cells that fire this many spikes in a repeat are all silent in one out of 20,000 by chance. */
  private static final int LIVELY = 10;

  private static final int MOST_LISTED = 10;

  private PaddingCheck() {}

  /** Leaves out padded repeats, and notes the cells that are silent in all repeats or the last. */
  static SpikeCounts review(Source source, SpikeCounts spikes, RunLog log) {
    short[][][] counts = spikes.counts();
    noteMissing(source, spikes, log);
    long[] totals =
        Arrays.stream(counts)
            .mapToLong(repeat -> Arrays.stream(repeat).mapToLong(PaddingCheck::sum).sum())
            .toArray();
    List<Integer> empty =
        IntStream.range(0, totals.length)
            .filter(
                r ->
                    totals[r] == 0
                        && Arrays.stream(counts[r]).allMatch(train -> missing(train) == 0))
            .boxed()
            .toList();
    boolean padded = lively(totals);
    if (!empty.isEmpty()) {
      log.note(
          "Repeats of "
              + source
              + " with no spike at all, counted from 0: "
              + some(empty)
              + (padded
                  ? ". They were left out as padding, and protocol.repeat counts those that are"
                      + " left."
                  : ". They were kept, since the others have few spikes too."));
    }
    SpikeCounts unpadded = spikes.only(r -> !padded || !empty.contains(r), cell -> true);
    short[][][] kept = unpadded.counts();
    List<String> silent = new ArrayList<>();
    List<String> lost = new ArrayList<>();
    for (int cell = 0; cell < spikes.cells().size(); cell++) {
      long[] own = new long[kept.length];
      for (int repeat = 0; repeat < own.length; repeat++) {
        own[repeat] = sum(kept[repeat][cell]);
      }
      int index = cell;
      if (own[own.length - 1] == 0 && lively(own) && missing(kept[own.length - 1][cell]) == 0) {
        lost.add(spikes.cells().get(cell));
      } else if (Arrays.stream(own).sum() == 0
          && !Arrays.stream(kept).allMatch(repeat -> unobserved(repeat[index]))) {
        silent.add(spikes.cells().get(cell));
      }
    }
    if (!silent.isEmpty()) {
      log.note(
          "Cells that are silent throughout the stimulus, and were kept: " + some(silent) + ".");
    }
    if (!lost.isEmpty()) {
      log.note(
          "Cells that fire well but are silent in the last repeat, which may be padding: "
              + some(lost)
              + ".");
    }
    return unpadded;
  }

  /** Says how many counts are missing, and refuses a recording that has no others. */
  static void noteMissing(Source source, SpikeCounts spikes, RunLog log) {
    long[] missing = new long[spikes.cells().size()];
    Arrays.setAll(
        missing,
        cell -> Arrays.stream(spikes.counts()).mapToLong(repeat -> missing(repeat[cell])).sum());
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
              + some(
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

  private static boolean unobserved(short[] counts) {
    return missing(counts) == counts.length;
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

  /** The first few, and how many more there are. */
  static String some(List<?> items) {
    return items.stream().limit(MOST_LISTED).map(Object::toString).collect(Collectors.joining(", "))
        + (items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
  }
}
