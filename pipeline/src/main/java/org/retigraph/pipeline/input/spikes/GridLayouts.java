package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.input.text.Table;

/**
 * Finds how spike times are laid out in rows and columns whose names, if any, are not known to us:
 * times beside ids, or a train in each column or row.
 *
 * @param named whether the columns have names of their own
 */
record GridLayouts(Reading reading, Table table, boolean named) {
  /** What a column can be, to judge by its values. */
  private enum Kind {
    IDS,
    NAMES,
    COUNTER,
    TRAIN,
    NUMBERS
  }

  private static final int FEWEST_COUNTED = 5;
  private static final Pattern WORD = Pattern.compile("[\\p{L}_&&[^eE]]");

  Optional<Layout> find() {
    if (reading.settings().columns().isPresent()) {
      return Optional.of(
          reading.table(table, withTime(reading.columns())).orElseThrow(this::unknown));
    }
    TimeLists lists = new TimeLists(reading);
    if (reading.axisNames().matches("time,(cell|repeat)")) {
      return Optional.of(lists.ofColumns(table, Rows.all(table.header().size()), named));
    }
    if (reading.axisNames().matches("(cell|repeat),time")) {
      return Optional.of(lists.ofRows(table, kind(0) == Kind.NAMES));
    }
    List<Kind> kinds = IntStream.range(0, table.header().size()).mapToObj(this::kind).toList();
    if (!named
        && kinds.size() == 2
        && reading.axes().isEmpty()
        && (reading.times() || kinds.contains(Kind.NAMES))) {
      Optional<ColumnNames> pair = likely(kinds);
      if (pair.isPresent()) {
        reading
            .log()
            .note(
                reading.source()
                    + " has no names for its columns, and was read with spikes.columns="
                    + pair.get()
                    + ". If the ids are those of repeats, set it with repeat in place of cell.");
        return reading.table(table, pair.get());
      }
    }
    int[] trains =
        IntStream.range(0, kinds.size())
            .filter(column -> kinds.get(column) != Kind.NAMES)
            .toArray();
    if (named
        && reading.axes().isEmpty()
        && trains.length > 1
        && Arrays.stream(trains).allMatch(column -> kinds.get(column) == Kind.TRAIN)
        && areTrains(trains)) {
      return Optional.of(lists.ofColumns(table, trains, true));
    }
    if (!named && kinds.size() > 2 && kinds.lastIndexOf(Kind.NAMES) == 0 && !repeatsItself(0)) {
      return Optional.of(lists.ofRows(table, true));
    }
    if (named || reading.times()) {
      throw unknown();
    }
    return Optional.empty();
  }

  /** Of two columns, the one that does not hold the ids holds the times. */
  private ColumnNames withTime(ColumnNames given) {
    Headings headings = new Headings(reading.source(), table.header(), given);
    OptionalInt ids =
        Stream.of(Role.CELL, Role.REPEAT)
            .flatMapToInt(role -> headings.column(role).stream())
            .findFirst();
    return table.header().size() == 2 && ids.isPresent()
        ? given.or(Role.TIME, table.header().get(1 - ids.getAsInt()))
        : given;
  }

  /**
   * Columns that rise could be anything. Trains are numbered as units are, or differ in length;
   * beside words, which may name cells, they must do both.
   */
  private boolean areTrains(int[] columns) {
    boolean numbered =
        Arrays.stream(columns).allMatch(column -> table.header().get(column).matches(".*\\d.*"));
    boolean ragged =
        Arrays.stream(columns).anyMatch(column -> table.isBlank(table.rowCount() - 1, column))
            && new Headings(reading.source(), table.header(), ColumnNames.UNSAID)
                .column(Role.CELL)
                .isEmpty()
            && table.header().stream().noneMatch(Headings::isTime);
    return columns.length == table.header().size() ? numbered || ragged : numbered && ragged;
  }

  private Kind kind(int column) {
    double[] values;
    try {
      values = TimeLists.column(table, column);
    } catch (InputException notNumbers) {
      // A spoilt number among others is refused with its place.
      long filled =
          IntStream.range(0, table.rowCount()).filter(row -> !table.isBlank(row, column)).count();
      if (2
              * IntStream.range(0, table.rowCount())
                  .filter(
                      row ->
                          !table.isBlank(row, column)
                              && WORD.matcher(table.text(row, column)).find())
                  .count()
          <= filled) {
        throw notNumbers;
      }
      return Kind.NAMES;
    }
    if (values.length >= FEWEST_COUNTED
        && IntStream.range(0, values.length).allMatch(i -> values[i] == values[0] + i)
        && (values[0] == 0 || values[0] == 1)) {
      return Kind.COUNTER;
    }
    double[] train = TimeLists.withoutPadding(values);
    long distinct = Arrays.stream(train).distinct().count();
    boolean rises = SpikeTimes.stepBack(train).isEmpty() && 2 * distinct > train.length;
    if (rises || Arrays.stream(values).allMatch(Double::isNaN)) {
      return Kind.TRAIN;
    }
    return areIds(values) ? Kind.IDS : Kind.NUMBERS;
  }

  /** Whole numbers that come up again and again. */
  static boolean areIds(double[] values) {
    return Arrays.stream(values).allMatch(value -> value == Math.rint(value))
        && 2 * Arrays.stream(values).distinct().count() <= values.length;
  }

  private boolean repeatsItself(int column) {
    return IntStream.range(0, table.rowCount())
            .mapToObj(row -> table.text(row, column))
            .distinct()
            .count()
        < table.rowCount();
  }

  /** The only column of ids and the only one of times, if there are just these. */
  private Optional<ColumnNames> likely(List<Kind> kinds) {
    int[] ids =
        IntStream.range(0, kinds.size())
            .filter(c -> kinds.get(c) == Kind.IDS || kinds.get(c) == Kind.NAMES)
            .toArray();
    int[] times =
        IntStream.range(0, kinds.size())
            .filter(c -> kinds.get(c) == Kind.TRAIN || kinds.get(c) == Kind.NUMBERS)
            .toArray();
    return ids.length == 1 && times.length == 1
        ? Optional.of(
            ColumnNames.UNSAID.or(Role.CELL, reference(ids[0])).or(Role.TIME, reference(times[0])))
        : Optional.empty();
  }

  /** How a setting calls a column. */
  private String reference(int column) {
    String name = table.header().get(column);
    return name.matches("[^,]+") ? name : Integer.toString(column + 1);
  }

  /** Warns that one column is read as one cell, although another may tell cells apart. */
  void noteUnusedIds(String times) {
    for (int column = 0; column < table.header().size(); column++) {
      int own = column;
      long distinct =
          IntStream.range(0, table.rowCount())
              .mapToObj(row -> table.text(row, own))
              .distinct()
              .count();
      if (!table.header().get(column).equalsIgnoreCase(times)
          && distinct > 1
          && 2 * distinct <= table.rowCount()) {
        reading
            .log()
            .note(
                reading.source()
                    + " was read as one cell. If "
                    + table.header().get(column)
                    + " holds the cells' ids, add --set "
                    + Shell.quoted("spikes.columns=cell:" + reference(column))
                    + ".");
      }
    }
  }

  /** The columns that seem to hold ids and times, for advice. */
  Optional<ColumnNames> likely() {
    return likely(IntStream.range(0, table.header().size()).mapToObj(this::kind).toList());
  }

  private InputException unknown() {
    return new InputException(
        reading.source()
            + (named
                ? " has the columns " + table.header().stream().limit(12).toList()
                : " has " + table.rowCount() + " rows of " + table.header().size() + " values")
            + ", and nothing says which hold spike times. If it has one row for each spike, give it"
            + " the header cell,time or add --set "
            + Shell.quoted(
                "spikes.columns="
                    + likely().map(ColumnNames::toString).orElse("cell:COLUMN,time:COLUMN"))
            + ", by name or by number from 1, and with repeat:COLUMN if it has repeats. If each"
            + " column is a cell's times, give spikes.unit and --spike-axes time,cell; for rows,"
            + " cell,time. For counts, give only counts and --spike-axes, and leave out"
            + " spikes.unit.");
  }
}
