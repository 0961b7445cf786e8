package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.LooseTable;
import org.retigraph.pipeline.input.text.StackedLists;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.io.Source;

/** Finds how spike times are laid out in text or in a spreadsheet. */
record TextLayouts(Reading reading) {
  Optional<Layout> find() {
    Source source = reading.source();
    List<String> header = TextTable.headerOf(source.file());
    if (source.variable().isPresent()) {
      return column(header, source.variable().get());
    }
    if (!reading.counts() && reading.settings().columns().isEmpty()) {
      Optional<Layout> stacked =
          StackedLists.read(source.file()).flatMap(new TimeLists(reading)::ofStacked);
      if (stacked.isPresent()) {
        return stacked;
      }
    }
    boolean headed =
        reading.columns().of(Role.TIME).isPresent()
            ? header.stream()
                .anyMatch(
                    name ->
                        name.matches(".*\\p{L}.*")
                            && name.equalsIgnoreCase(reading.columns().of(Role.TIME).get()))
            : header.stream().anyMatch(Headings::isTime);
    if (headed) {
      Optional<Layout> table = reading.table(TextTable.read(source.file()), reading.columns());
      if (table.isPresent()) {
        return table;
      }
    }
    if (reading.counts()) {
      return Optional.empty();
    }
    LooseTable table = new LooseTable(source.file());
    // A single row or column is a plain list, and under one heading a comma is a decimal mark.
    if (table.header().size() == 1
        || table.rowCount() == 0
        || (!table.hasHeader() && table.rowCount() == 1 && !reading.axisNames().contains(","))
        || (header.size() == 1 && table.mayBeDecimalCommas())) {
      return new ArrayLayouts(reading).find();
    }
    if (!reading.axisNames().endsWith(",time") && !table.isAligned()) {
      new GridLayouts(reading, table, table.hasHeader()).offerAxes();
      table.requireAligned();
    }
    if (table.mayBeDecimalCommas()
        && !table.hasHeader()
        && !reading.axisNames().contains(",")
        && reading.settings().columns().isEmpty()
        && reading.times()) {
      throw new InputException(
          source
              + " may be one column with decimal commas, or two columns. Write decimal points, or"
              + " put the header time or cell,time above it.");
    }
    return new GridLayouts(reading, table, table.hasHeader()).find();
  }

  /** A column that was named holds the times of a table, or else a list of its own. */
  private Optional<Layout> column(List<String> header, String name) {
    Optional<Layout> train = train(header, name);
    if (train.isPresent()) {
      return train;
    }
    boolean known = header.stream().anyMatch(name::equalsIgnoreCase);
    if (!known) {
      return new ArrayLayouts(reading).find();
    }
    TextTable table = TextTable.read(reading.source().file());
    return reading
        .table(table, reading.columns().or(Role.TIME, name))
        .or(
            () -> {
              if (reading.times()) {
                new GridLayouts(reading, table, true).noteUnusedIds(name);
              }
              return new ArrayLayouts(reading).find();
            });
  }

  /** One of several lists that stand side by side and differ in length. */
  private Optional<Layout> train(List<String> header, String name) {
    Headings headings = new Headings(reading.source(), header, ColumnNames.UNSAID);
    if (!reading.times()
        || reading.settings().columns().isPresent()
        || Headings.isTime(name)
        || headings.column(Role.CELL).isPresent()
        || headings.column(Role.REPEAT).isPresent()) {
      return Optional.empty();
    }
    LooseTable table = new LooseTable(reading.source().file());
    GridLayouts grid = new GridLayouts(reading, table, true);
    int[] found =
        IntStream.range(0, table.header().size())
            .filter(column -> table.header().get(column).equalsIgnoreCase(name))
            .toArray();
    if (!table.hasHeader()
        || found.length != 1
        || IntStream.range(0, table.header().size()).noneMatch(grid::endsEarly)) {
      return Optional.empty();
    }
    table.requireAligned();
    grid.noteUnusedIds(name);
    return Optional.of(new TimeLists(reading).ofColumn(table, found[0]));
  }
}
