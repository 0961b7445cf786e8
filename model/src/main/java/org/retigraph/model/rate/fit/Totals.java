package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.retigraph.model.rate.RateExamples;

/** A cell's spikes, and the trials in which it was observed, summed over some rows. */
record Totals(long spikes, long trials) {

  /** A cell with fewer spikes to learn from gets its mean rate. */
  private static final int FEWEST_SPIKES = 10;

  static Totals of(RateExamples examples, int cell, int[] rows) {
    int[] counts = examples.spikes().counts(cell, rows);
    int[] trials = examples.spikes().trials(cell, rows);
    return new Totals(
        IntStream.range(0, rows.length).mapToLong(i -> trials[i] > 0 ? counts[i] : 0).sum(),
        Arrays.stream(trials).asLongStream().sum());
  }

  /** The cells that have enough spikes in some rows to learn from, ascending. */
  static int[] activeCells(RateExamples examples, int[] rows) {
    return IntStream.range(0, examples.spikes().cells())
        .filter(cell -> of(examples, cell, rows).spikes() >= FEWEST_SPIKES)
        .toArray();
  }

  double meanRate() {
    return (double) spikes / Math.max(1, trials);
  }
}
