package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * Spike times, cut into trials that differ in one condition and may differ in length.
 *
 * @param column the condition's name, such as {@code direction}
 * @param values those that it takes; numbers ascend
 * @param trials in the order of time
 */
public record TrialSpikes(
    List<String> cells, String column, List<String> values, List<Trial> trials) {
  /**
   * One trial. Nobody changes its arrays.
   *
   * @param value its place among the condition's values
   * @param length in seconds
   * @param times indexed (cell, spike), in seconds from its start
   * @param missing the cells that were not observed throughout it
   */
  public record Trial(int value, double length, double[][] times, BitSet missing) {
    /** In spikes a second. */
    public double rate(int cell) {
      return times[cell].length / length;
    }

    /** The spikes in each bin that lies wholly within the trial. The width is in seconds. */
    public double[] counts(int cell, double width) {
      // A stop less a start may fall a rounding error short of a whole number of bins.
      double[] counts = new double[(int) (length / width + 1e-6)];
      for (double time : times[cell]) {
        if (time / width < counts.length) {
          counts[(int) (time / width)]++;
        }
      }
      return counts;
    }

    private int spikes() {
      return Arrays.stream(times).mapToInt(train -> train.length).sum();
    }
  }

  public TrialSpikes {
    cells = List.copyOf(cells);
    values = List.copyOf(values);
    trials = List.copyOf(trials);
    for (Trial trial : trials) {
      if (trial.times.length != cells.size()
          || trial.value < 0
          || trial.value >= values.size()
          || !(trial.length > 0)) {
        throw new IllegalArgumentException("a trial needs a value, a length and each cell's train");
      }
    }
  }

  /** The trials of one value in which a cell was observed. */
  public List<Trial> observed(int cell, int value) {
    return trials.stream().filter(own -> own.value == value && !own.missing.get(cell)).toList();
  }

  /** Cuts a file of spike times by the table {@code spikes.triggers}, whose column is named. */
  public static TrialSpikes read(
      Source source, Optional<Names> axes, SpikeSettings settings, String column, RunLog log) {
    if (settings.triggers().isEmpty() || settings.frameTimes().isPresent()) {
      throw new InputException(
          "Tuning needs a table with each trial's start, stop and "
              + column
              + ", and no frame times. Give it as --set spikes.triggers=TABLE.");
    }
    EventTable all = EventTable.read(settings.triggers().get(), settings).differingIn(column);
    log.checksum(all.source().file());
    int by = all.by().orElseThrow();
    EventTable table = all.ofOneStimulus(settings, log);
    IdColumn shown = IdColumn.read(table.table(), by, text -> false, table.source(), log);

    ColumnNames ofSpikes =
        EventTable.given(settings)
            .only(
                (role, name) ->
                    !role.isShared()
                        || all.table().header().stream().noneMatch(name::equalsIgnoreCase));
    SpikeSettings uncut =
        settings
            .with("columns", Optional.of(ofSpikes).filter(own -> !own.columns().isEmpty()))
            .with("triggers", Optional.empty())
            .with("stimulus", Optional.empty());
    Spikes opened = SpikeFiles.open(source, axes, uncut, log);
    if (settings.stimulus().isPresent()
        && opened.stimuli().isEmpty()
        && all.stimuli(settings).isEmpty()) {
      throw new InputException(
          all.source()
              + " has no column of stimuli to pick from besides "
              + all.name(by)
              + ". Leave out spikes.stimulus.");
    }
    if (shown.ids().isEmpty()) {
      throw new InputException(
          all.source() + " has no trial with a value of " + all.name(by) + ". Check the column.");
    }
    TimedSpikes spikes = onOneClock(source, opened, settings);
    if (table.end().isEmpty()) {
      throw new InputException(
          table.source()
              + " does not say how long its trials lasted. Name the whole table, and"
              + " give it a column called stop or duration.");
    }
    TrialTimes times =
        TrialTimes.of(table, spikes.timing().units(), log).delayed(spikes.timing().offset());
    times.requireApart(table, false);
    return new TrialSpikes(
        spikes.cells(), all.name(by), shown.ids(), recorded(spikes, times, shown, log));
  }

  private static TimedSpikes onOneClock(Source source, Spikes opened, SpikeSettings settings) {
    List<String> stimuli = opened.stimuli();
    if (stimuli.size() > 1 && settings.stimulus().isEmpty()) {
      throw new InputException(
          source
              + " has several stimuli ("
              + Listed.some(stimuli)
              + "). Pick one with spikes.stimulus, or, if all their times are on the session's"
              + " clock, add --set spikes.columns=stimulus:none.");
    }
    Spikes own =
        settings
            .stimulus()
            .or(() -> stimuli.stream().findFirst())
            .map(opened::ofStimulus)
            .orElse(opened);
    if (!(own instanceof TimedSpikes timed)) {
      throw new InputException(
          source
              + " was read as counts, but tuning needs spike times on the clock of the trials. If"
              + " it holds times, add --set spikes.unit=s, ms, us or samples.");
    }
    if (timed.seconds().length > 1) {
      throw new InputException(
          source
              + " is already split into repeats, but tuning needs spike times on the clock of the"
              + " trials. If they are on that clock, add --set spikes.columns=repeat:none.");
    }
    return timed;
  }

  /**
   * The trials that the recording covers. One beyond the outermost spike was not recorded, unless
   * the cells are nearly silent in the other trials of its value too.
   */
  private static List<Trial> recorded(
      TimedSpikes spikes, TrialTimes times, IdColumn shown, RunLog log) {
    double[][] trains =
        Arrays.stream(spikes.seconds()[0])
            .map(train -> Arrays.stream(train).sorted().toArray())
            .toArray(double[][]::new);
    int[] rows = times.inOrder();
    List<Trial> byRow =
        IntStream.range(0, rows.length)
            .mapToObj(row -> cut(trains, spikes.gaps(), times, row, shown.ofRow()[row]))
            .toList();
    DoubleSummaryStatistics range = SpikeTimes.statistics(spikes.seconds());
    IntPredicate within =
        row -> times.stop(row) > range.getMin() && times.starts()[row] <= range.getMax();
    boolean few = 2 * Arrays.stream(rows).filter(within).count() < rows.length;
    if ((few && spikes.timing().settings().checkRange())
        || byRow.stream().allMatch(trial -> trial.spikes() == 0)) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "The spikes in %s run from %.6g to %.6g s and the trials from %.6g to %.6g s, and"
                  + " most trials have none. Check spikes.unit, spikes.sample-rate,"
                  + " spikes.clock-unit and spikes.offset. If the recording has only a few of the"
                  + " trials, add --set spikes.check-range=false.",
              spikes.source(),
              range.getMin(),
              range.getMax(),
              times.starts()[rows[0]],
              times.stop(rows[rows.length - 1])));
    }
    IntPredicate quiet =
        row ->
            Arrays.stream(rows)
                    .filter(within.and(other -> shown.ofRow()[other] == shown.ofRow()[row]))
                    .map(other -> byRow.get(other).spikes())
                    .average()
                    .orElse(Double.POSITIVE_INFINITY)
                < PaddingCheck.LIVELY;
    List<Trial> kept = Arrays.stream(rows).filter(within.or(quiet)).mapToObj(byRow::get).toList();
    if (kept.size() < rows.length) {
      String lost = (rows.length - kept.size()) + " of " + rows.length + " trials";
      log.leftOut(lost + ", outside the recording");
      log.note(
          "Taken as not recorded, since they lie before the first spike or after the last: "
              + lost
              + ".");
    }
    return kept;
  }

  private static Trial cut(double[][] trains, Gaps gaps, TrialTimes times, int row, int value) {
    double start = times.starts()[row];
    double stop = times.stop(row);
    BitSet missing = new BitSet();
    gaps.spans().stream()
        .filter(span -> span.from() < stop && span.to() > start)
        .forEach(span -> missing.set(span.cell()));
    double[][] own =
        Arrays.stream(trains)
            .map(
                train ->
                    Arrays.stream(train, before(train, start), before(train, stop))
                        .map(time -> time - start)
                        .toArray())
            .toArray(double[][]::new);
    return new Trial(value, times.lengths()[row], own, missing);
  }

  /** How many of some ascending times come before one. */
  private static int before(double[] train, double time) {
    int at = Arrays.binarySearch(train, time);
    while (at > 0 && train[at - 1] == time) {
      at--;
    }
    return at < 0 ? -at - 1 : at;
  }
}
