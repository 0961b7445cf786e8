package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** When an NWB file says that its units were not observed, or that nothing can be trusted. */
final class NwbGaps {
  private NwbGaps() {}

  /**
   * Reads the table's {@code obs_intervals} and the file's {@code invalid_times}.
   *
   * @param kept the units that are the cells
   * @param perSecond how many of the trains' units make a second
   */
  static Gaps of(Source table, double[][] trains, int[] kept, double perSecond, RunLog log) {
    List<Gaps.Span> spans = new ArrayList<>();
    Optional<double[][]> stated = observed(table, trains.length, log);
    if (stated.isPresent()) {
      double[][] observed = stated.get();
      // Whoever broke the format's rule of seconds for spikes may have kept it for intervals.
      double scale = latest(observed) * Math.sqrt(perSecond) > latest(trains) ? perSecond : 1;
      for (int cell = 0; cell < kept.length; cell++) {
        int unit = kept[cell];
        // A unit that fired was observed, although nobody said when.
        if (observed[unit].length > 0 || trains[unit].length == 0) {
          spans.addAll(Gaps.outside(Timing.seconds(observed[unit], scale), cell));
        }
      }
    }
    Source invalid = new Source(table.file(), Optional.of("intervals/invalid_times"));
    if (exists(invalid)) {
      double[] starts = SpikeTimes.list(NwbUnits.column(invalid, "start_time"));
      double[] stops = SpikeTimes.list(NwbUnits.column(invalid, "stop_time"));
      NwbProbes probes = NwbProbes.of(table, invalid);
      for (int i = 0; i < starts.length; i++) {
        if (starts.length != stops.length || stops[i] < starts[i]) {
          throw misfit(invalid);
        }
        IntPredicate struck = probes.unitsOf(i, log);
        for (int cell = 0; cell < kept.length; cell++) {
          if (struck.test(kept[cell])) {
            spans.add(new Gaps.Span(0, cell, starts[i], stops[i]));
          }
        }
      }
    }
    return new Gaps(spans);
  }

  private static boolean exists(Source source) {
    return !ArrayFiles.variables(source).isEmpty();
  }

  private static double latest(double[][] lists) {
    return SpikeTimes.statistics(new double[][][] {lists}).getMax();
  }

  /** For each unit, starts and stops in turn. */
  private static Optional<double[][]> observed(Source table, int units, RunLog log) {
    Source column = NwbUnits.column(table, "obs_intervals");
    if (!exists(column)) {
      return Optional.empty();
    }
    double[] edges = ArrayFiles.open(column).readAll(column);
    Source index = NwbUnits.column(table, "obs_intervals_index");
    if (!exists(index) && edges.length != 2 * units) {
      log.note(
          "The obs_intervals of "
              + table
              + " were not used: nothing says which unit each belongs to.");
      return Optional.empty();
    }
    // A column without an index has one row for each unit.
    double[] ends =
        exists(index)
            ? SpikeTimes.list(index)
            : IntStream.rangeClosed(1, units).asDoubleStream().toArray();
    return Optional.of(
        SpikeTimes.cut(edges, Arrays.stream(ends).map(end -> 2 * end).toArray())
            .filter(lists -> lists.length == units)
            .filter(
                lists ->
                    IntStream.range(0, edges.length / 2)
                        .allMatch(i -> edges[2 * i] <= edges[2 * i + 1]))
            .orElseThrow(() -> misfit(column)));
  }

  private static InputException misfit(Source intervals) {
    return new InputException(
        intervals + " does not give a start and a later stop for each interval. Write it again.");
  }
}
