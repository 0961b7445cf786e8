package org.retigraph.pipeline.input.spikes;

import java.util.Optional;
import org.retigraph.pipeline.input.array.NwbSeries;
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
    if (settings.offset().isPresent()
        || settings.frameTimes().isPresent()
        || settings.triggers().isPresent()) {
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
                + " s. If the times in "
                + spikes
                + " are on that clock, add --set spikes.offset="
                + start
                + ".");
      }
      return settings;
    }
    log.note("The stimulus began at " + start + " s, as " + times.orElseThrow() + " says.");
    return stamps.isPresent() && !rateGiven
        ? settings.shownAt(Optional.empty(), stamps)
        : settings.shownAt(Optional.of(stated[0]), Optional.empty());
  }
}
