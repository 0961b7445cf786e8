package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * What a source holds if it is read as spike times, and the options that read it so.
 *
 * @param guessed whether the options hold a guess that people must check
 */
public record SpikeInspection(String summary, List<String> options, boolean guessed) {
  /** In Hz: the unit that is suggested is the one under which the cells fire most nearly so. */
  private static final double USUAL_FIRING = 3;

  private static final int USUAL_SAMPLE_RATE = 20_000;

  /**
   * Reads a source as times, whether or not a unit was given.
   *
   * @return empty if plain numbers are no times in any layout
   * @throws InputException if the source says that it holds times, but cannot be read
   */
  public static Optional<SpikeInspection> of(Source source, SpikeSettings settings, RunLog log) {
    Reading reading = new Reading(source, Optional.empty(), settings, true, new RunLog());
    Optional<Layouts.Choice> choice = Layouts.choose(reading);
    choice.ifPresent(chosen -> chosen.reading().log().notes().forEach(log::note));
    return choice.map(chosen -> of(chosen, !chosen.reading().equals(reading)));
  }

  /** Whether an array would be read as counts under some axes. */
  public static boolean holdsCounts(Source source, NumericArray array, Optional<Names> axes) {
    try {
      BinnedSpikes.read(source, array, axes, Optional.empty());
      return Layouts.find(new Reading(source, axes, SpikeSettings.DEFAULT, false, new RunLog()))
          .isEmpty();
    } catch (InputException notCounts) {
      return false;
    }
  }

  /** Whether a source is what Kilosort, Phy or SpikeInterface wrote. */
  public static boolean isSorted(Source source) {
    return SorterFolder.at(source.file()).isPresent();
  }

  /** Completes a reading with the stimulus, unit and sample rate that it needs. */
  private static SpikeInspection of(Layouts.Choice choice, boolean guessedLayout) {
    Reading reading = choice.reading();
    SpikeSettings settings = reading.settings();
    SpikeTimes times = choice.times();
    List<String> stimuli =
        choice.layout() instanceof SpikeTable table
            ? table.stimuli().map(IdColumn::ids).orElse(List.of())
            : List.of();
    if (stimuli.size() > 1 && settings.stimulus().isEmpty()) {
      reading = reading.with("stimulus", stimuli.get(0));
    }
    Optional<Unit> known = settings.unit().or(times.clock()::unit);
    Unit unit = known.orElseGet(() -> likelyUnit(times));
    // An array that stands alone is taken for counts unless a unit is given.
    Source source = reading.source();
    if (known.isEmpty()
        || source.variable().isPresent()
        || Format.of(source.file()).equals(Optional.of(Format.NPZ))) {
      reading = reading.with("unit", unit);
    }
    boolean unsampled =
        unit == Unit.SAMPLES && settings.sampleRate().or(times.clock()::sampleRate).isEmpty();
    if (unsampled) {
      reading = reading.with("sample-rate", USUAL_SAMPLE_RATE);
    }
    return new SpikeInspection(
        times.summary(settings.unit())
            + (stimuli.size() > 1 ? "; stimuli " + Listed.some(stimuli) : ""),
        reading.options(),
        guessedLayout || known.isEmpty() || unsampled);
  }

  private static Unit likelyUnit(SpikeTimes times) {
    DoubleSummaryStatistics all = SpikeTimes.statistics(times.times());
    double perUnit =
        all.getCount()
            / (all.getMax() - all.getMin())
            / times.cells().size()
            / times.times().length;
    boolean whole =
        Arrays.stream(times.times())
            .flatMap(Arrays::stream)
            .flatMapToDouble(Arrays::stream)
            .allMatch(time -> time == Math.rint(time));
    return Arrays.stream(Unit.values())
        .filter(unit -> whole || unit != Unit.SAMPLES)
        .min(
            Comparator.comparingDouble(
                unit ->
                    Math.abs(
                        Math.log(
                            perUnit
                                * Timing.perSecond(
                                    unit, Optional.of((double) USUAL_SAMPLE_RATE), "")
                                / USUAL_FIRING))))
        .orElseThrow();
  }
}
