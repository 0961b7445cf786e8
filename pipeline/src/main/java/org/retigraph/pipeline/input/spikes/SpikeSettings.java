package org.retigraph.pipeline.input.spikes;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Group;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Resolver;
import org.retigraph.pipeline.util.settings.Settings;
import org.retigraph.pipeline.util.settings.Values;

/**
 * The {@code spikes.*} settings.
 *
 * @param unit of spike times, in place of any that the format states
 * @param sampleRate in Hz, for times in samples
 * @param rate bins in a second, for counts that were not binned by frame
 * @param offset in seconds: when the first frame appears, on the spikes' clock or after each
 *     trigger; if empty, when an NWB series says, or 0
 * @param frameTimes when each frame appeared
 * @param triggers when each repeat began
 * @param clockUnit of frame times and triggers, if it is not that of the spikes
 * @param goodOnly whether to keep only the sorted units that are labelled good
 * @param keepNoise whether to keep those that are labelled noise
 * @param unitsByChannel whether a table numbers its units anew on each channel; if empty, a unit on
 *     several channels is refused
 * @param columns which column of a table holds what, where their names do not say
 * @param lists the names of the columns, arrays or files that are trains; {@code *} is any text
 * @param header whether bare trains begin with a number that is not a spike, such as their name
 * @param stimulus the one to take from a table that names several
 * @param cells the ids of cells that have only their positions, as in an array
 * @param checkRange whether to stop if the spikes' times do not suit the stimulus's length
 * @param checkOrder whether to refuse a train that steps back in time, as it may be several
 * @param checkFrameTimes whether to look for stray, lost and doubled pulses among the frame times
 */
public record SpikeSettings(
    Optional<Unit> unit,
    Optional<Double> sampleRate,
    Optional<FrameRate> rate,
    Optional<Double> offset,
    Optional<Source> frameTimes,
    Optional<Source> triggers,
    Optional<Unit> clockUnit,
    boolean goodOnly,
    boolean keepNoise,
    Optional<Boolean> unitsByChannel,
    Optional<ColumnNames> columns,
    Optional<Names> lists,
    Optional<Boolean> header,
    Optional<String> stimulus,
    Optional<Names> cells,
    boolean checkRange,
    boolean checkOrder,
    boolean checkFrameTimes) {
  public static final SpikeSettings DEFAULT =
      new SpikeSettings(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          false,
          false,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          true,
          true,
          true);

  /** What times are counted in. */
  public enum Unit {
    S,
    MS,
    US,
    SAMPLES
  }

  public SpikeSettings {
    if (sampleRate.filter(hertz -> !(hertz > 0) || hertz.isInfinite()).isPresent()) {
      throw new IllegalArgumentException("the sample rate must be above 0");
    }
    if (!Double.isFinite(offset.orElse(0.0))) {
      throw new IllegalArgumentException("the offset must be finite");
    }
  }

  /** With the timing that a file states for its own stimulus: in seconds, and not from pulses. */
  SpikeSettings shownAt(Optional<Double> start, Optional<Source> times) {
    return new SpikeSettings(
        unit,
        sampleRate,
        rate,
        start,
        times,
        triggers,
        clockUnit,
        goodOnly,
        keepNoise,
        unitsByChannel,
        columns,
        lists,
        header,
        stimulus,
        cells,
        checkRange,
        checkOrder,
        false);
  }

  /** With one setting as users write it, by its key without the prefix. */
  SpikeSettings with(String key, Object value) {
    Resolver plain =
        new Resolver() {
          @Override
          public Path path(String text) {
            return Path.of(text);
          }

          @Override
          public Optional<Object> stage(Class<?> type, String text) {
            return Optional.empty();
          }
        };
    return new Settings(List.of(new Group("", this)))
        .with(Map.of(key, Values.format(value)), plain)
        .get(SpikeSettings.class);
  }
}
