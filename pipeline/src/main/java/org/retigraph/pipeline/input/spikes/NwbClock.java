package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NwbSeries;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * Aligns spikes to a stimulus by what an NWB file says of when it was shown, unless the settings
 * already place it. Only spike times from a series' own file are known to share its clock.
 *
 * @param rate the user's, if there is one
 */
public record NwbClock(
    SpikeSettings settings, Source spikes, Optional<FrameRate> rate, RunLog log) {
  /** The settings for a movie or for features. It stops if the file offers other times than 0. */
  public SpikeSettings forStimulus(Source stimulus) {
    if (isPlaced()) {
      return settings;
    }
    Optional<NwbSeries> series = NwbSeries.showing(stimulus, Optional.of(spikes));
    if (series.isPresent()
        && NwbUnits.at(spikes).isPresent()
        && log.checksum(series.get().source().file()).equals(log.checksum(spikes.file()))) {
      return timedBy(series.get());
    }
    Optional<String> offers = offers();
    if (offers.isPresent()) {
      throw new InputException(
          "Nothing says when "
              + stimulus
              + " was shown, but "
              + offers.get()
              + " If it began at 0 s, give spikes.offset=0.");
    }
    series
        .map(NwbClock::start)
        .filter(start -> start != 0)
        .map(SpikeTimes::plain)
        .ifPresent(
            start ->
                log.note(
                    stimulus
                        + " says that it began at "
                        + start
                        + " s. If "
                        + spikes
                        + " holds times on that clock, add --set spikes.offset="
                        + start
                        + "; counts must begin with the first frame, and need nothing."));
    return settings;
  }

  /**
   * The settings where no stimulus is named, and so the whole session may be meant. The only
   * stimulus in the spikes' own file is taken to be the one if it has as many frames as are wanted.
   */
  public SpikeSettings forFrames(OptionalInt frames) {
    if (isPlaced() || NwbUnits.at(spikes).isEmpty()) {
      return settings;
    }
    List<NwbSeries> all = NwbSeries.presented(spikes.file());
    if (all.size() == 1 && frames.isPresent() && frames.getAsInt() == length(all.get(0))) {
      return timedBy(all.get(0));
    }
    offers().ifPresent(offers -> log.note("Frames were counted from 0 s, but " + offers));
    return settings;
  }

  private boolean isPlaced() {
    return settings.offset().isPresent()
        || settings.frameTimes().isPresent()
        || settings.triggers().isPresent();
  }

  /** A rate that is given overrides only steady timestamps, and only if it is another rate. */
  private SpikeSettings timedBy(NwbSeries series) {
    double start = start(series);
    log.note(
        "The stimulus began at "
            + SpikeTimes.plain(start)
            + " s, as "
            + series.times().orElseThrow()
            + " says.");
    boolean overridden =
        rate.flatMap(
                given -> series.rate().filter(own -> !FrameTimes.suits(1 / own.hertz(), given)))
            .isPresent();
    Optional<Source> stamps = series.part("timestamps").filter(unused -> !overridden);
    return settings.shownAt(stamps.isPresent() ? Optional.empty() : Optional.of(start), stamps);
  }

  /** The series that begin after 0 and the tables of trials, each with the option that uses it. */
  private Optional<String> offers() {
    if (NwbUnits.at(spikes).isEmpty()) {
      return Optional.empty();
    }
    Stream<String> series =
        NwbSeries.presented(spikes.file()).stream()
            .filter(own -> start(own) != 0)
            .map(
                own ->
                    offer(
                        own.source(),
                        own.part("timestamps")
                            .map(stamps -> "frame-times=" + stamps)
                            .orElseGet(() -> "offset=" + SpikeTimes.plain(start(own)))));
    Stream<String> trials =
        ArrayFiles.variables(new Source(spikes.file(), Optional.of("intervals"))).stream()
            .filter(column -> column.name().matches("intervals/(?!invalid_times/)[^/]+/start_time"))
            .map(column -> new Source(spikes.file(), Optional.of(column.group())))
            .map(table -> offer(table, "triggers=" + table));
    return Optional.of(Stream.concat(series, trials).toList())
        .filter(all -> !all.isEmpty())
        .map(all -> spikes.file() + " has times of its own. Add " + Listed.some(all) + ".");
  }

  private static String offer(Source part, String setting) {
    return "--set " + Shell.quoted("spikes." + setting) + " for " + part.variable().orElseThrow();
  }

  private static double start(NwbSeries series) {
    double[] times = SpikeTimes.list(series.times().orElseThrow());
    return times.length == 0 ? 0 : times[0];
  }

  private static int length(NwbSeries series) {
    return series
                .part("timestamps")
                .or(() -> series.part("data"))
                .map(ArrayFiles::find)
                .orElse(null)
            instanceof Variable.Numbers numbers
        ? numbers.shape()[0]
        : 0;
  }
}
