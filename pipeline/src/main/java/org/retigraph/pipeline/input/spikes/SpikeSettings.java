package org.retigraph.pipeline.input.spikes;

import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.util.io.Source;

/**
 * The {@code spikes.*} settings.
 *
 * @param unit of spike times, where the format does not state it
 * @param sampleRate in Hz, for times in samples
 * @param rate bins in a second, for counts that were not binned by frame
 * @param offset in seconds: when the first frame appears, on the spikes' clock or after each
 *     trigger
 * @param frameTimes when each frame appeared
 * @param triggers when each repeat began
 * @param clockUnit of frame times and triggers, if it is not that of the spikes
 * @param goodOnly whether to keep only the clusters of a Phy folder that are labelled good
 * @param unitsByChannel whether a table numbers its units anew on each channel; if empty, a unit on
 *     several channels is refused
 * @param columns which column of a table holds what, where their names do not say
 * @param stimulus the one to take from a table that names several
 * @param checkRange whether to stop if the spikes' times do not suit the stimulus's length
 */
public record SpikeSettings(
    Optional<Unit> unit,
    Optional<Double> sampleRate,
    Optional<FrameRate> rate,
    double offset,
    Optional<Source> frameTimes,
    Optional<Source> triggers,
    Optional<Unit> clockUnit,
    boolean goodOnly,
    Optional<Boolean> unitsByChannel,
    Optional<ColumnNames> columns,
    Optional<String> stimulus,
    boolean checkRange) {
  public static final SpikeSettings DEFAULT =
      new SpikeSettings(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          0,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          false,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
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
    if (!Double.isFinite(offset)) {
      throw new IllegalArgumentException("the offset must be finite");
    }
  }
}
