package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;

/**
 * When the trials of a table began and how long they lasted, by row, in seconds on the spikes'
 * clock.
 */
record TrialTimes(double[] starts, double[] lengths) {
  /** The share of a trial by which rounding may let it reach into the next. */
  private static final double OVERLAP = 0.05;

  /** The lengths are empty if the table has neither stops nor durations. */
  static TrialTimes of(EventTable trials, Timing.Units units, RunLog log) {
    double[] starts = units.seconds(trials, trials.start(), log);
    if (trials.end().isEmpty()) {
      return new TrialTimes(starts, new double[0]);
    }
    int end = trials.end().getAsInt();
    IntFunction<double[]> lengthsBy =
        column -> {
          double[] own = units.seconds(trials, column, log);
          Arrays.setAll(own, row -> own[row] - (trials.isLength(column) ? 0 : starts[row]));
          return own;
        };
    double[] lengths = lengthsBy.apply(end);
    if (trials.otherEnds().mapToObj(lengthsBy).anyMatch(other -> differ(lengths, other))) {
      throw EventTable.rivalry(
          trials.source(),
          "when the stimulus ended, and they disagree",
          IntStream.concat(IntStream.of(end), trials.otherEnds()).mapToObj(trials::name).toList(),
          trials.columns());
    }
    if (Arrays.stream(lengths).anyMatch(length -> length < 0)) {
      throw new InputException(
          trials.source()
              + " has a trial whose "
              + trials.name(end)
              + " comes before its start. Correct it, or rename the column if it is no time.");
    }
    return new TrialTimes(starts, lengths);
  }

  private static boolean differ(double[] lengths, double[] others) {
    return IntStream.range(0, lengths.length)
        .anyMatch(row -> Math.abs(lengths[row] - others[row]) > OVERLAP * lengths[row]);
  }

  /** Whether some trial is clearly shorter than another. */
  boolean differInLength() {
    DoubleSummaryStatistics all = Arrays.stream(lengths).summaryStatistics();
    return all.getMin() < (1 - OVERLAP) * all.getMax();
  }

  /** Refuses trials that take no time or overlap, as they do if the lengths' unit is another. */
  void requireApart(EventTable trials, boolean mayBeEmpty) {
    int[] order = inOrder();
    for (int k = 0; k < order.length; k++) {
      int row = order[k];
      boolean overlaps =
          k + 1 < order.length && starts[row] + (1 - OVERLAP) * lengths[row] > starts[order[k + 1]];
      if (overlaps || (lengths[row] == 0 && !mayBeEmpty)) {
        throw new InputException(
            trials.source()
                + ", "
                + trials.table().place(row)
                + (overlaps
                    ? " has a trial that lasts into that of " + trials.table().place(order[k + 1])
                    : " has a trial that does not end after its start")
                + ". Check the column "
                + trials.name(trials.end().orElseThrow())
                + " and its unit, which its heading can give, as in duration_ms.");
      }
    }
  }

  TrialTimes delayed(double seconds) {
    return new TrialTimes(Arrays.stream(starts).map(start -> start + seconds).toArray(), lengths);
  }

  /** The rows in the order of time. */
  int[] inOrder() {
    return IntStream.range(0, starts.length)
        .boxed()
        .sorted(Comparator.comparingDouble(row -> starts[row]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  double stop(int row) {
    return starts[row] + lengths[row];
  }
}
