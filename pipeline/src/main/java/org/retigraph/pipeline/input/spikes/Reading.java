package org.retigraph.pipeline.input.spikes;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * A source of spikes, and what the user said about it.
 *
 * @param times whether plain numbers are to be taken for times, and not for counts
 * @param offers gets the reading that a refusal or a note advises, for {@code inspect} to try
 */
record Reading(
    Source source,
    Optional<Names> axes,
    SpikeSettings settings,
    boolean times,
    RunLog log,
    Consumer<Reading> offers) {
  Reading(Source source, Optional<Names> axes, SpikeSettings settings, boolean times, RunLog log) {
    this(source, axes, settings, times, log, offer -> {});
  }

  void offer(SpikeSettings other) {
    offers.accept(new Reading(source, axes, other, times, log));
  }

  void offer(Names otherAxes) {
    offers.accept(new Reading(source, Optional.of(otherAxes), settings, times, log));
  }

  /** Offers the columns, and gives the option that names them. */
  String advise(ColumnNames names) {
    offer(settings.withColumns(names));
    return names.option();
  }

  /** Empty if the source does not hold times in any layout; it may then hold counts. */
  Optional<Layout> layout() {
    Optional<Path> phy = PhyFolder.at(source.file());
    if (phy.isPresent()) {
      return Optional.of(new PhyFolder(phy.get(), log).read(settings));
    }
    Optional<Source> units = NwbUnits.at(source);
    if (units.isPresent()) {
      return Optional.of(NwbUnits.read(units.get(), settings, log));
    }
    if (settings.goodOnly()) {
      throw new InputException(
          source
              + " is not a Phy folder or an NWB file, so it has no labels. Leave out"
              + " spikes.good-only.");
    }
    if (Files.isDirectory(source.file())) {
      return Optional.of(new TimeLists(this).ofFolder());
    }
    return Format.of(source.file()).filter(Format::hasRows).isPresent()
        ? new TextLayouts(this).find()
        : new ArrayLayouts(this).find();
  }

  /** The names of the axes in lower case, such as {@code cell,time}; empty if none were given. */
  String axisNames() {
    return axes.map(Names::toString).orElse("").toLowerCase(Locale.ROOT);
  }

  /** Axes without a unit are those of counts. */
  boolean counts() {
    return !times && axes.isPresent();
  }

  ColumnNames columns() {
    return settings.columns().orElse(ColumnNames.UNSAID);
  }

  Optional<Layout> table(Table table, ColumnNames given) {
    return SpikeTable.of(this, table, given).map(Layout.class::cast);
  }
}
