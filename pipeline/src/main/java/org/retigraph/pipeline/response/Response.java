package org.retigraph.pipeline.response;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.spikes.SpikeCounts;

/**
 * A target's response in each frame.
 *
 * @param shares the share of the repeats in use in which it fired
 * @param ceiling how well the other repeats predict it, where there are others
 */
public record Response(double[] shares, Optional<Ceiling> ceiling) {
  /**
   * Each repeat predicted from the mean of the others, cut at that mean's own mean. All arrays are
   * by frame.
   *
   * @param hits the share of repeats that fired and were predicted to
   * @param falseAlarms the share that did not fire but were predicted to
   * @param seenWhenFiring the others' mean, as a repeat that fired sees it
   * @param seenWhenSilent the same for a repeat that did not
   */
  public record Ceiling(
      double[] hits, double[] falseAlarms, double[] seenWhenFiring, double[] seenWhenSilent) {}

  /**
   * Whether any of some cells fired.
   *
   * @param repeat the one repeat to use; if empty, all are pooled
   */
  public static Response anyOf(SpikeCounts spikes, int[] cells, Optional<Integer> repeat) {
    boolean[][] fired = new boolean[spikes.repeats()][spikes.frames()];
    int[] total = new int[spikes.frames()];
    for (int r = 0; r < fired.length; r++) {
      for (int cell : cells) {
        short[] counts = spikes.counts()[r][cell];
        for (int t = 0; t < counts.length; t++) {
          fired[r][t] |= counts[t] > 0;
        }
      }
      for (int t = 0; t < total.length; t++) {
        total[t] += fired[r][t] ? 1 : 0;
      }
    }
    List<boolean[]> used = repeat.map(r -> List.of(fired[r])).orElse(List.of(fired));
    double[] shares =
        IntStream.range(0, total.length)
            .mapToDouble(
                t -> repeat.isEmpty() ? (double) total[t] / fired.length : used.get(0)[t] ? 1 : 0)
            .toArray();
    return new Response(
        shares,
        fired.length > 1 ? Optional.of(ceiling(used, total, fired.length - 1)) : Optional.empty());
  }

  private static Ceiling ceiling(List<boolean[]> used, int[] total, double others) {
    int frames = total.length;
    long allFirings = Arrays.stream(total).asLongStream().sum();
    double[] hits = new double[frames];
    double[] falseAlarms = new double[frames];
    for (boolean[] fired : used) {
      long othersFirings = allFirings - IntStream.range(0, frames).filter(t -> fired[t]).count();
      for (int t = 0; t < frames; t++) {
        if ((total[t] - (fired[t] ? 1L : 0)) * frames > othersFirings) {
          (fired[t] ? hits : falseAlarms)[t] += 1.0 / used.size();
        }
      }
    }
    return new Ceiling(
        hits,
        falseAlarms,
        Arrays.stream(total).mapToDouble(k -> (k - 1) / others).toArray(),
        Arrays.stream(total).mapToDouble(k -> k / others).toArray());
  }

  public Labels labels(int[] frames) {
    return new Labels(Rows.pick(shares, frames));
  }
}
