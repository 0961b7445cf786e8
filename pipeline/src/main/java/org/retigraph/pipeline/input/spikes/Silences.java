package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Tells silence that was recorded from silence that only fills up an array. */
final class Silences {
  /** Cells that fire this many spikes in a repeat are all silent in one out of 20,000 by chance. */
  private static final int LIVELY = 10;

  private static final int MOST_LISTED = 10;

  private Silences() {}

  /** Leaves out padded repeats, and notes the cells that are silent in all repeats or the last. */
  static SpikeCounts review(Source source, SpikeCounts spikes, RunLog log) {
    short[][][] counts = spikes.counts();
    long[] totals =
        Arrays.stream(counts)
            .mapToLong(repeat -> Arrays.stream(repeat).mapToLong(Silences::sum).sum())
            .toArray();
    List<Integer> empty =
        IntStream.range(0, totals.length).filter(r -> totals[r] == 0).boxed().toList();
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
    short[][][] kept =
        IntStream.range(0, totals.length)
            .filter(r -> !padded || totals[r] > 0)
            .mapToObj(r -> counts[r])
            .toArray(short[][][]::new);
    List<String> silent = new ArrayList<>();
    List<String> lost = new ArrayList<>();
    for (int cell = 0; cell < spikes.cells().size(); cell++) {
      long[] own = new long[kept.length];
      for (int repeat = 0; repeat < own.length; repeat++) {
        own[repeat] = sum(kept[repeat][cell]);
      }
      if (own[own.length - 1] == 0 && lively(own)) {
        lost.add(spikes.cells().get(cell));
      } else if (Arrays.stream(own).sum() == 0) {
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
    return new SpikeCounts(spikes.cells(), kept);
  }

  /** Whether the repeats that have spikes have too many for an empty one to be chance. */
  private static boolean lively(long[] totals) {
    return Arrays.stream(totals).filter(total -> total > 0).average().orElse(0) >= LIVELY;
  }

  static long sum(short[] counts) {
    long sum = 0;
    for (short count : counts) {
      sum += count;
    }
    return sum;
  }

  /** The first few, and how many more there are. */
  static String some(List<?> items) {
    return items.stream().limit(MOST_LISTED).map(Object::toString).collect(Collectors.joining(", "))
        + (items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
  }
}
