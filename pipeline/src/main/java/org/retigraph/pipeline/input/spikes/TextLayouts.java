package org.retigraph.pipeline.input.spikes;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.StackedLists;
import org.retigraph.pipeline.input.text.TextTable;

/** Recognises how spike times are laid out in text or in a spreadsheet. */
final class TextLayouts {
  private TextLayouts() {}

  /** Lists in one column, each under its name. */
  static Optional<SpikeTimes> stacked(Reading reading) {
    return reading.counts() || reading.columns().describesSpikes()
        ? Optional.empty()
        : StackedLists.read(reading.source().file()).flatMap(new TimeLists(reading)::ofStacked);
  }

  /** A row for each spike, under a header that names the times. */
  static Optional<? extends Layout> headed(Reading reading) {
    Optional<String> given = reading.columns().of(Role.TIME);
    Predicate<String> time =
        name ->
            given.isEmpty()
                ? Headings.isTime(name)
                : name.matches(".*\\p{L}.*") && name.equalsIgnoreCase(given.get());
    Path file = reading.source().file();
    if (TextTable.headerOf(file).stream().noneMatch(time)) {
      return Optional.empty();
    }
    TextTable table = TextTable.read(file).withIndex();
    Optional<SpikeTable> known = SpikeTable.of(reading, table, reading.columns());
    return known.isPresent() || reading.counts()
        ? known
        : new GridLayouts(reading, table, true, false).find();
  }

  /** Rows and columns whose names, if any, are not known to us. */
  static Optional<? extends Layout> grid(Reading reading) {
    if (reading.counts()) {
      return Optional.empty();
    }
    Path file = reading.source().file();
    TextTable table = TextTable.ofLists(file);
    boolean unsaid = !table.hasHeader() && !reading.axisNames().contains(",");
    // A single row or column is a plain list, and under one heading a comma is a decimal mark.
    if ((table.header().size() == 1 && table.withIndex().header().size() == 1)
        || table.rowCount() == 0
        || (unsaid && table.rowCount() == 1)
        || (TextTable.headerOf(file).size() == 1 && table.mayBeDecimalCommas())) {
      return Optional.empty();
    }
    GridLayouts grid = new GridLayouts(reading, table, table.hasHeader(), false);
    if (!reading.axisNames().endsWith(",time") && table.misalignedLine().isPresent()) {
      grid.offerAxes();
      throw misaligned(file, table);
    }
    if (unsaid
        && !reading.columns().describesSpikes()
        && reading.times()
        && table.mayBeDecimalCommas()) {
      throw reading.refusal(
          "may be one column with decimal commas, or two columns. Write decimal points, or put the"
              + " header time or cell,time above it.");
    }
    return grid.find();
  }

  private static InputException misaligned(Path file, TextTable table) {
    return new InputException(
        file
            + ", line "
            + table.misalignedLine().orElseThrow()
            + " has fewer cells than there are columns, and spaces do not show which are empty."
            + " Save it with tabs or commas, or write NaN in the empty cells; if each row is a"
            + " cell's times, add --spike-axes cell,time.");
  }

  /** A column that was named, among lists that stand side by side and differ in length. */
  static Optional<SpikeTimes> train(Reading reading) {
    Path file = reading.source().file();
    String name = reading.source().variable().orElseThrow();
    Headings headings = reading.headings(TextTable.headerOf(file), ColumnNames.UNSAID);
    if (!reading.times()
        || reading.columns().describesSpikes()
        || Headings.isTime(name)
        || headings.column(Role.CELL).isPresent()
        || headings.column(Role.REPEAT).isPresent()) {
      return Optional.empty();
    }
    TextTable table = TextTable.ofLists(file);
    GridLayouts grid = new GridLayouts(reading, table, true, false);
    if (!table.hasHeader()
        || table.column(name).isEmpty()
        || table.columns().noneMatch(grid::endsEarly)) {
      return Optional.empty();
    }
    if (table.misalignedLine().isPresent()) {
      throw misaligned(file, table);
    }
    SpikeColumns.besideOneCell(reading, table, ColumnNames.UNSAID.or(Role.TIME, name));
    double[] times = TimeLists.upToLast(table.numbers(table.column(name).orElseThrow()));
    return Optional.of(new TimeLists(reading).ofOneCell(times));
  }

  /** A column that was named, and holds the times of a row for each spike. */
  static Optional<SpikeTable> column(Reading reading) {
    Path file = reading.source().file();
    String name = reading.source().variable().orElseThrow();
    if (TextTable.headerOf(file).stream().noneMatch(name::equalsIgnoreCase)) {
      return Optional.empty();
    }
    TextTable table = TextTable.read(file).withIndex();
    ColumnNames given = reading.columns().or(Role.TIME, name);
    Optional<SpikeTable> spikes = SpikeTable.of(reading, table, given);
    if (spikes.isEmpty() && reading.times()) {
      SpikeColumns.besideOneCell(reading, table, given);
    }
    return spikes;
  }
}
