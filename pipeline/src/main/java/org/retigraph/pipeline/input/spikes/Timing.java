package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Values;

/**
 * What the settings say about the stimulus's timing, in seconds on the spikes' clock.
 *
 * @param frameTimes empty if the frames follow a rate
 * @param triggers ascending; empty if there are none
 * @param lengths for each trigger, how long its trial lasted; empty if nothing says
 */
record Timing(
    SpikeSettings settings,
    Units units,
    Optional<Pulses> frameTimes,
    double[] triggers,
    double[] lengths) {
  /**
   * What frame times and triggers are counted in.
   *
   * @param given by a setting
   * @param usual unless they or the settings name another
   */
  record Units(Optional<Unit> given, Optional<Unit> usual, Optional<Double> sampleRate) {
    double[] seconds(EventTable events, int column, RunLog log) {
      Source source = events.source();
      log.checksum(source.file());
      Optional<Unit> stated =
          Headings.unitIn(events.name(column))
              .or(() -> Headings.unitIn(events.name(events.start())));
      Unit unit =
          unit(source, stated, given, "spikes.clock-unit", log)
              .or(() -> usual)
              .orElseThrow(() -> noUnit(source, "spikes.clock-unit"));
      return Timing.seconds(events.times(column), perSecond(unit, sampleRate, source));
    }
  }

  /** With neither frame times nor triggers. */
  static Timing of(SpikeSettings settings) {
    Units units = new Units(settings.clockUnit(), Optional.empty(), settings.sampleRate());
    return new Timing(settings, units, Optional.empty(), new double[0], new double[0]);
  }

  /**
   * Reads the frame times and the triggers.
   *
   * @param usual their unit unless they or the settings name another
   */
  static Timing read(
      SpikeSettings settings, Optional<Unit> usual, Optional<Double> sampleRate, RunLog log) {
    Units units = new Units(settings.clockUnit(), usual, sampleRate);
    Optional<Pulses> pulses = Optional.empty();
    if (settings.frameTimes().isPresent()) {
      EventTable frames =
          EventTable.read(settings.frameTimes().get(), settings).ofOneStimulus(settings, log);
      frames.requireFramesInOrder();
      double[] times = ascending(units.seconds(frames, frames.start(), log), frames);
      pulses =
          Optional.of(
              Pulses.of(
                  new FrameTimes(frames.source(), times, frames.table()::place),
                  settings.checkFrameTimes(),
                  log));
    }
    if (settings.triggers().isEmpty()) {
      return new Timing(settings, units, pulses, new double[0], new double[0]);
    }
    EventTable all = EventTable.read(settings.triggers().get(), settings);
    EventTable trials = all.ofOneStimulus(settings, log);
    TrialTimes times = TrialTimes.of(trials, units, log);
    double[] starts = ascending(times.starts(), trials);
    // Lengths in another unit than the starts would hide that a trial was cut short.
    if (times.differInLength()) {
      times.requireApart(trials, true);
    }
    // Beside other stimuli, most spikes rightly fall outside this one.
    boolean part = trials.table().rowCount() < all.table().rowCount();
    return new Timing(
        part ? settings.with("check-range", false) : settings,
        units,
        pulses,
        starts,
        times.lengths());
  }

  /** In seconds. */
  double offset() {
    return settings.offset().orElse(0.0);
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

  private static double[] ascending(double[] times, EventTable events) {
    for (int i = 1; i < times.length; i++) {
      if (times[i] <= times[i - 1]) {
        throw new InputException(
            events.source()
                + " does not rise at "
                + events.table().place(i)
                + ". Give each time once, in order.");
      }
    }
    return times;
  }
}
