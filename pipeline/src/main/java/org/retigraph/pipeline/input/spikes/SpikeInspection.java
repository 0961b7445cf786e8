package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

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
    Optional<Names> axes = Optional.of(Names.parse("cell")).filter(names -> isRowOfCells(source));
    return following(new Reading(source, axes, settings, true, log), axes.isPresent());
  }

  /** Follows a reading's own advice, if that works. Each step fills in a setting, so it ends. */
  private static Optional<SpikeInspection> following(Reading given, boolean guessed) {
    List<Reading> offers = new ArrayList<>();
    Reading reading =
        new Reading(
            given.source(), given.axes(), given.settings(), true, new RunLog(), offers::add);
    Optional<SpikeInspection> own;
    try {
      own = reading.layout().map(found -> of(reading, found, guessed));
    } catch (InputException refusal) {
      SpikeInspection advised = firstOf(offers, given.log()).orElseThrow(() -> refusal);
      given.log().note("The options answer this with a guess: " + refusal.getMessage());
      return Optional.of(advised);
    }
    Optional<SpikeInspection> advised = firstOf(offers, given.log());
    if (advised.isEmpty()) {
      reading.log().notes().forEach(given.log()::note);
    }
    return advised.or(() -> own);
  }

  private static Optional<SpikeInspection> firstOf(List<Reading> offers, RunLog log) {
    try {
      return offers.stream()
          .findFirst()
          .flatMap(
              offer ->
                  following(
                      new Reading(offer.source(), offer.axes(), offer.settings(), true, log),
                      true));
    } catch (InputException wrongGuess) {
      return Optional.empty();
    }
  }

  /** Whether an array would be read as counts under some axes. */
  public static boolean holdsCounts(Source source, NumericArray array, Optional<Names> axes) {
    try {
      BinnedSpikes.read(source, array, axes, Optional.empty());
      return new Reading(source, axes, SpikeSettings.DEFAULT, false, new RunLog())
          .layout()
          .isEmpty();
    } catch (InputException notCounts) {
      return false;
    }
  }

  /** Whether a source is what Kilosort or Phy wrote. */
  public static boolean isSorted(Source source) {
    return PhyFolder.at(source.file()).isPresent();
  }

  private static boolean isRowOfCells(Source source) {
    return Format.of(source.file()).filter(Set.of(Format.MAT5, Format.MAT73)::contains).isPresent()
        && ArrayFiles.meant(source, ArrayFiles.variables(source)).orElse(null)
            instanceof Variable.Cells cells
        && cells.shape()[0] == 1
        && cells.shape().length == 2
        && cells.shape()[1] > 1;
  }

  private static SpikeInspection of(Reading reading, Layout layout, boolean guessedLayout) {
    SpikeSettings settings = reading.settings();
    List<String> options = new ArrayList<>(List.of("--spikes " + Shell.quoted(reading.source())));
    reading.axes().ifPresent(axes -> options.add("--spike-axes " + axes));
    BiConsumer<String, Object> set =
        (key, value) ->
            options.add("--set " + Shell.quoted("spikes." + key + "=" + Values.format(value)));
    settings.columns().ifPresent(columns -> set.accept("columns", columns));
    settings.lists().ifPresent(lists -> set.accept("lists", lists));
    settings.header().ifPresent(header -> set.accept("header", header));
    if (!settings.checkOrder()) {
      set.accept("check-order", false);
    }
    settings.unitsByChannel().ifPresent(apart -> set.accept("units-by-channel", apart));
    List<String> stimuli =
        layout instanceof SpikeTable table
            ? table.stimuli().map(IdColumn::ids).orElse(List.of())
            : List.of();
    if (stimuli.size() > 1) {
      set.accept("stimulus", settings.stimulus().orElse(stimuli.get(0)));
    }
    SpikeTimes times = layout.read();
    Optional<Unit> known = settings.unit().or(times.clock()::unit);
    Unit unit = known.orElseGet(() -> likelyUnit(times));
    if (!times.clock().unit().equals(Optional.of(unit))) {
      set.accept("unit", unit);
    }
    boolean unsampled = unit == Unit.SAMPLES && times.clock().sampleRate().isEmpty();
    if (unsampled || settings.sampleRate().isPresent()) {
      set.accept(
          "sample-rate",
          SpikeTimes.plain(settings.sampleRate().orElse((double) USUAL_SAMPLE_RATE)));
    }
    return new SpikeInspection(
        times.summary() + (stimuli.size() > 1 ? "; stimuli " + PaddingCheck.some(stimuli) : ""),
        options,
        guessedLayout || known.isEmpty() || (unsampled && settings.sampleRate().isEmpty()));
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
