package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NwbSeries;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Aligns spikes to a movie that is an NWB series, which says when it was shown. */
public final class NwbClock {
  private NwbClock() {}

  /**
   * The settings with the series' start or timestamps filled in, unless they already place the
   * stimulus. Only spike times from the series' own file are known to share its clock.
   *
   * @param rateGiven whether the user's frame rate overrides the timestamps
   */
  public static SpikeSettings aligned(
      SpikeSettings settings, Source movie, Source spikes, boolean rateGiven, RunLog log) {
    if (isPlaced(settings)) {
      return settings;
    }
    Optional<Source> stamps = NwbSeries.times(movie, "timestamps");
    Optional<Source> times = stamps.or(() -> NwbSeries.times(movie, "starting_time"));
    double[] stated = times.map(SpikeTimes::list).orElseGet(() -> new double[0]);
    if (stated.length == 0) {
      return settings;
    }
    String start = SpikeTimes.plain(stated[0]);
    if (NwbUnits.at(spikes).isEmpty()
        || !log.checksum(movie.file()).equals(log.checksum(spikes.file()))) {
      if (stated[0] != 0) {
        log.note(
            movie
                + " says that it began at "
                + start
                + " s. If "
                + spikes
                + " holds times on that clock, add --set spikes.offset="
                + start
                + "; counts must begin with the first frame, and need nothing.");
      }
      return settings;
    }
    log.note("The stimulus began at " + start + " s, as " + times.orElseThrow() + " says.");
    return stamps.isPresent() && !rateGiven
        ? settings.shownAt(Optional.empty(), stamps)
        : settings.shownAt(Optional.of(stated[0]), Optional.empty());
  }

  /**
   * The same where no movie is named. The only stimulus in the spikes' own file is taken to be the
   * one if it has as many frames as are asked for.
   */
  public static SpikeSettings aligned(
      SpikeSettings settings, OptionalInt frames, Source spikes, boolean rateGiven, RunLog log) {
    Source file = Source.of(spikes.file());
    if (isPlaced(settings)
        || NwbUnits.at(spikes).isEmpty()
        || !(ArrayFiles.meant(file, ArrayFiles.variables(file)).orElse(null)
            instanceof Variable.Numbers series)) {
      return settings;
    }
    if (frames.equals(OptionalInt.of(series.shape()[0]))) {
      return aligned(settings, file, spikes, rateGiven, log);
    }
    NwbSeries.times(file, "timestamps").or(() -> NwbSeries.times(file, "starting_time")).stream()
        .flatMapToDouble(times -> Arrays.stream(SpikeTimes.list(times)).limit(1))
        .filter(start -> start != 0)
        .mapToObj(SpikeTimes::plain)
        .forEach(
            start ->
                log.note(
                    "Frames were counted from 0 s, but the stimulus of "
                        + series.shape()[0]
                        + " frames in "
                        + file
                        + " began at "
                        + start
                        + " s. To count from then, add --set spikes.offset="
                        + start
                        + "."));
    return settings;
  }

  private static boolean isPlaced(SpikeSettings settings) {
    return settings.offset().isPresent()
        || settings.frameTimes().isPresent()
        || settings.triggers().isPresent();
  }
}
