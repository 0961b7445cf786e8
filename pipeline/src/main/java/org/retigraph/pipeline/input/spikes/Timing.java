package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Values;

/**
 * What the settings say about the stimulus's timing, in seconds on the spikes' clock.
 *
 * @param frameTimes empty if the frames follow a rate
 * @param triggers ascending; empty if there are none
 */
record Timing(SpikeSettings settings, Optional<Pulses> frameTimes, double[] triggers) {
  /**
   * Reads the frame times and the triggers.
   *
   * @param usual their unit unless they or the settings name another
   */
  static Timing read(
      SpikeSettings settings, Optional<Unit> usual, Optional<Double> sampleRate, RunLog log) {
    Function<Source, double[]> read =
        given -> {
          Source source = withColumn(given);
          log.checksum(source.file());
          Unit unit =
              unit(given, headedUnit(source), settings.clockUnit(), "spikes.clock-unit", log)
                  .or(() -> usual)
                  .orElseThrow(() -> noUnit(given, "spikes.clock-unit"));
          double[] times = seconds(SpikeTimes.list(source), perSecond(unit, sampleRate, given));
          return ascending(times, given);
        };
    return new Timing(
        settings,
        settings
            .frameTimes()
            .map(
                source ->
                    Pulses.of(
                        new FrameTimes(source, read.apply(source), i -> place(source, i)),
                        settings.checkFrameTimes(),
                        log)),
        settings.triggers().map(read).orElseGet(() -> new double[0]));
  }

  /** Names the column of a table that has only one, or one of times among others. */
  private static Source withColumn(Source source) {
    if (source.variable().isPresent() || !TextTable.recognises(source.file())) {
      return source;
    }
    TextTable table = TextTable.read(source.file());
    Optional<Integer> column =
        table.header().size() == 1
            ? Optional.of(0)
            : new Headings(source, table.header(), ColumnNames.UNSAID)
                .column(ColumnNames.Role.TIME).stream().boxed().findFirst();
    return new Source(source.file(), column.map(table.header()::get));
  }

  private static Optional<Unit> headedUnit(Source source) {
    return source
        .variable()
        .filter(name -> TextTable.recognises(source.file()))
        .flatMap(Headings::unitIn);
  }

  /** The unit that a setting gives, or else the one that a file states. */
  static Optional<Unit> unit(
      Source source, Optional<Unit> stated, Optional<Unit> given, String key, RunLog log) {
    if (stated.isPresent() && given.isPresent() && !stated.equals(given)) {
      log.note(
          source
              + " says that its times are in "
              + Values.format(stated)
              + ", but they were read in "
              + Values.format(given)
              + ", as "
              + key
              + " says.");
    }
    return given.or(() -> stated);
  }

  static InputException noUnit(Source source, String key) {
    return new InputException(
        source
            + " holds times, but does not say in what unit. Add --set "
            + key
            + "=s, ms, us or samples.");
  }

  static double perSecond(Unit unit, Optional<Double> sampleRate, Object source) {
    return switch (unit) {
      case S -> 1;
      case MS -> 1000;
      case US -> 1_000_000;
      case SAMPLES ->
          sampleRate.orElseThrow(
              () ->
                  new InputException(
                      source
                          + " holds times in samples, but no sample rate was found. Add --set"
                          + " spikes.sample-rate=HZ."));
    };
  }

  static double[] seconds(double[] times, double perSecond) {
    return Arrays.stream(times).map(time -> time / perSecond).toArray();
  }

  private static double[] ascending(double[] times, Source source) {
    if (times.length == 0) {
      throw new InputException(source + " holds no times. Name a list of them.");
    }
    for (int i = 1; i < times.length; i++) {
      if (times[i] <= times[i - 1]) {
        throw new InputException(
            source + " does not rise at " + place(source, i) + ". Give each time once, in order.");
      }
    }
    return times;
  }

  /** Where people find one time of a list: its line, if each has its own. */
  static String place(Source list, int position) {
    return Optional.of(list.file())
        .filter(file -> Format.of(file).filter(Format::hasRows).isPresent())
        .map(TextTable::ofNumbers)
        .filter(grid -> grid.rowCount() > 1)
        .map(grid -> "line " + grid.line(position))
        .orElse("position " + position + " (counted from 0)");
  }
}
