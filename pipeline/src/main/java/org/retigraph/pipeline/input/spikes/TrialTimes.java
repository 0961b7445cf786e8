package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.util.RunLog;

/**
 * When the trials of a table began and how long they lasted, by row, in seconds on the spikes'
 * clock.
 */
record TrialTimes(double[] starts, double[] lengths) {
  /** The share of a trial by which rounding may let it reach into the next. */
  private static final double OVERLAP = 0.05;

  /** The spikes' own clock is asked for only if neither a heading nor a setting gives the unit. */
  static TrialTimes of(
      EventTable trials, SpikeSettings settings, Supplier<SpikeTimes.Clock> clock, RunLog log) {
    int end =
        trials
            .end()
            .orElseThrow(
                () ->
                    new InputException(
                        trials.source()
                            + " does not say how long its trials lasted. Name the whole table, and"
                            + " give it a column called stop or duration."));
    IntFunction<double[]> seconds =
        column ->
            Timing.seconds(trials.times(column), perSecond(trials, column, settings, clock, log));
    double[] starts = seconds.apply(trials.start());
    double[] lengths = seconds.apply(end);
    if (!trials.isLength(end)) {
      Arrays.setAll(lengths, row -> lengths[row] - starts[row]);
    }
    Arrays.setAll(starts, row -> starts[row] + settings.offset().orElse(0.0));
    TrialTimes times = new TrialTimes(starts, lengths);
    int[] order = times.inOrder();
    for (int k = 0; k < order.length; k++) {
      int row = order[k];
      boolean overlaps =
          k + 1 < order.length && starts[row] + (1 - OVERLAP) * lengths[row] > starts[order[k + 1]];
      if (!(lengths[row] > 0) || overlaps) {
        throw new InputException(
            trials.source()
                + ", "
                + trials.table().place(row)
                + (overlaps
                    ? " has a trial that lasts into that of " + trials.table().place(order[k + 1])
                    : " has a trial that does not end after its start")
                + ". Check the column "
                + trials.name(end)
                + " and its unit.");
      }
    }
    return times;
  }

  private static double perSecond(
      EventTable trials,
      int column,
      SpikeSettings settings,
      Supplier<SpikeTimes.Clock> clock,
      RunLog log) {
    Optional<Unit> stated =
        Headings.unitIn(trials.name(column)).or(() -> Headings.unitIn(trials.name(trials.start())));
    Unit unit =
        Timing.unit(trials.source(), stated, settings.clockUnit(), "spikes.clock-unit", log)
            .or(() -> usualUnit(clock.get(), settings))
            .orElseThrow(() -> Timing.noUnit(trials.source(), "spikes.clock-unit"));
    Optional<Double> sampleRate =
        settings
            .sampleRate()
            .or(() -> unit == Unit.SAMPLES ? clock.get().sampleRate() : Optional.empty());
    return Timing.perSecond(unit, sampleRate, trials.source());
  }

  /** That a sorter counts in samples says nothing of the stimulus's log. */
  private static Optional<Unit> usualUnit(SpikeTimes.Clock clock, SpikeSettings settings) {
    return clock
        .eventUnit()
        .or(settings::unit)
        .or(() -> clock.unit().filter(own -> own != Unit.SAMPLES));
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
