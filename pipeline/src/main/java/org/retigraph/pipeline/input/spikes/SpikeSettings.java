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
 * How the spikes are read, and aligned with the movie.
 *
 * @param unit the unit of spike times: {@code s}, {@code ms}, {@code us} or {@code samples}. By
 *     default it comes from the format, or from a heading such as {@code time_ms}. Giving it also
 *     says that a plain array holds times.
 * @param sampleRate in Hz, for times in samples; by default the sorter's
 * @param rate the bins in a second, for counts that were not binned by frame. A bin that straddles
 *     two frames is shared between them.
 * @param offset the seconds until the first frame, on the spikes' clock or after each trigger. By
 *     default it is the start of an NWB series, or 0. It also moves frame times and counts.
 * @param frameTimes a file that says when each frame appeared, in one trial or in all
 * @param triggers a file that says when each trial began
 * @param clockUnit the unit of frame times and triggers. By default it is that of the spikes, or
 *     {@code s} with NWB. Phy folders and counts need it.
 * @param goodOnly whether to keep only the sorted units that are labelled good
 * @param keepNoise whether to keep those that are labelled noise
 * @param unitsByChannel whether a table numbers its units anew on each channel, tetrode or probe.
 *     If so, unit 1 of channel 12 becomes {@code 12_1}. By default a unit on several channels is
 *     refused.
 * @param columns the roles of columns, by name or by number from 1, as in {@code cell:node,time:2}.
 *     The other roles are {@code repeat}, {@code stimulus}, {@code channel} and {@code ignore}.
 *     {@code ROLE:none} says that no column has that role. If two columns have one role, their
 *     values are joined by {@code _}.
 * @param lists the columns, arrays or files that are spike trains, as in {@code sig*,ds1}. By
 *     default all are, if they are named alike.
 * @param header whether each train begins with a number that is not a spike, such as its name or
 *     its length. By default a doubtful file is refused.
 * @param stimulus the stimulus to take from a table that names several
 * @param cells the ids of cells that have only their positions, as in an array
 * @param checkRange whether to stop if most spikes lie outside the stimulus, or all at its very
 *     start. Their unit is then probably wrong.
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
