package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.Table;

/**
 * Finds how spike times are laid out in rows and columns whose names, if any, are not known to us:
 * times beside ids, or a train in each column or row.
 *
 * @param named whether the columns have names of their own
 * @param turned whether its columns are the rows of what the user saved
 */
record GridLayouts(Reading reading, Table table, boolean named, boolean turned) {
  /** What a column can be, to judge by its values. */
  private enum Kind {
    IDS,
    NAMES,
    COUNTER,
    TRAIN,
    NUMBERS
  }

  static final int FEWEST_COUNTED = 5;
  private static final Pattern WORD = Pattern.compile("[\\p{L}_&&[^eE]]");

  Optional<? extends Layout> find() {
    if (reading.settings().columns().isPresent()) {
      return Optional.of(
          SpikeTable.of(reading, table, withTime(reading.columns())).orElseThrow(this::unknown));
    }
    TrainColumns columns = new TrainColumns(reading, table);
    if (reading.axisNames().matches("time,(cell|repeat)")) {
      return Optional.of(named ? columns.named(table.columns().toArray()) : columns.bare(false));
    }
    if (reading.axisNames().matches("(cell|repeat),time")) {
      return Optional.of(rows(kind(0) == Kind.NAMES));
    }
    List<Kind> kinds = kinds();
    if (!named
        && kinds.size() == 2
        && reading.axes().isEmpty()
        && (reading.times() || kinds.contains(Kind.NAMES))) {
      Optional<ColumnNames> pair = likely(kinds);
      if (pair.isPresent() && (kinds.get(1) != Kind.IDS || countsFromStart(1))) {
        reading.note(
            "has no names for its columns, and was read with spikes.columns="
                + pair.get()
                + ". If the ids are those of repeats, set it with repeat in place of cell.");
        return SpikeTable.of(reading, table, pair.get());
      }
    }
    int[] trains =
        IntStream.range(0, kinds.size())
            .filter(column -> kinds.get(column) != Kind.NAMES)
            .toArray();
    if (named
        && reading.axes().isEmpty()
        && trains.length > 1
        && (reading.settings().lists().isPresent()
            || (Arrays.stream(trains).allMatch(column -> kinds.get(column) == Kind.TRAIN)
                && areTrains(trains)))) {
      return Optional.of(columns.named(trains));
    }
    if (!named
        && kinds.size() > 2
        && kinds.lastIndexOf(Kind.NAMES) == 0
        && distinct(0) == table.rowCount()) {
      return Optional.of(rows(true));
    }
    if (named || reading.times()) {
      throw unknown();
    }
    return Optional.empty();
  }

  private SpikeTimes rows(boolean words) {
    return new TrainColumns(reading, TableView.transposed(table)).bare(words);
  }

  private List<Kind> kinds() {
    return table.columns().mapToObj(this::kind).toList();
  }

  /** Whole numbers after the times may as well be amplitudes, unless they begin where ids do. */
  private boolean countsFromStart(int column) {
    return Arrays.stream(table.numbers(column)).anyMatch(id -> id <= 1);
  }

  /** Of two columns, the one that does not hold the ids holds the times. */
  private ColumnNames withTime(ColumnNames given) {
    Headings headings = reading.headings(table.header(), given);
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
        Arrays.stream(columns)
            .allMatch(column -> TrainNames.isNumbered(table.header().get(column)));
    boolean ragged =
        Arrays.stream(columns).anyMatch(this::endsEarly)
            && reading.headings(table.header(), ColumnNames.UNSAID).column(Role.CELL).isEmpty()
            && table.header().stream().noneMatch(Headings::isTime);
    return columns.length == table.header().size() ? numbered || ragged : numbered && ragged;
  }

  boolean endsEarly(int column) {
    return table.rowCount() > 0 && table.isBlank(table.rowCount() - 1, column);
  }

  private Kind kind(int column) {
    double[] values;
    try {
      values = table.numbers(column);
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
    if (values.length >= FEWEST_COUNTED && TrainColumns.counts(values, 0)) {
      return Kind.COUNTER;
    }
    if (isTrain(values) || Arrays.stream(values).allMatch(Double::isNaN)) {
      return Kind.TRAIN;
    }
    return areIds(values) ? Kind.IDS : Kind.NUMBERS;
  }

  private static boolean isTrain(double[] values) {
    double[] train = TimeLists.withoutPadding(values);
    return SpikeTimes.stepBack(train).isEmpty()
        && 2 * Arrays.stream(train).distinct().count() > train.length;
  }

  /** Whole numbers that come up again and again. None is below -1, which sorters give to noise. */
  static boolean areIds(double[] values) {
    return areWhole(values)
        && Arrays.stream(values).allMatch(value -> value >= -1)
        && 2 * Arrays.stream(values).distinct().count() <= values.length;
  }

  static boolean areWhole(double[] values) {
    return Arrays.stream(values).allMatch(value -> value == Math.rint(value));
  }

  private long distinct(int column) {
    return table.texts(column).distinct().count();
  }

  /** The only column of ids and the only one of times, if there are just these. */
  private Optional<ColumnNames> likely(List<Kind> kinds) {
    int repeats =
        reading.headings(table.header(), ColumnNames.UNSAID).column(Role.REPEAT).orElse(-1);
    int[] ids =
        IntStream.range(0, kinds.size())
            .filter(c -> c != repeats && (kinds.get(c) == Kind.IDS || kinds.get(c) == Kind.NAMES))
            .toArray();
    int[] times =
        IntStream.range(0, kinds.size())
            .filter(c -> kinds.get(c) == Kind.TRAIN || kinds.get(c) == Kind.NUMBERS)
            .toArray();
    if (ids.length > 1) {
      ids = Arrays.stream(ids).filter(column -> distinct(column) > 1).toArray();
    }
    if (times.length > 1) {
      times =
          Arrays.stream(times)
              .filter(column -> Headings.isTime(table.header().get(column)))
              .toArray();
    }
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

  /** The column that best tells cells apart, if one may, beside a column of times. */
  private Optional<String> unusedIds(String times) {
    Headings headings = reading.headings(table.header(), reading.columns().or(Role.TIME, times));
    // Values that come up again and again are counts, and no cells' times.
    if (reading.columns().of(Role.CELL).isPresent()
        || 2 * distinct(headings.column(Role.TIME).orElseThrow()) <= table.rowCount()) {
      return Optional.empty();
    }
    OptionalInt repeats = headings.column(Role.REPEAT);
    return table
        .columns()
        .filter(column -> column != repeats.orElse(-1))
        .filter(column -> !table.header().get(column).equalsIgnoreCase(times) && !endsEarly(column))
        .mapToObj(column -> Map.entry(column, distinct(column)))
        .filter(ids -> ids.getValue() > 1 && 2 * ids.getValue() <= table.rowCount())
        .max(Map.Entry.comparingByValue())
        .map(ids -> reference(ids.getKey()));
  }

  /** Warns that one column is read as one cell, although another may tell cells apart. */
  void noteUnusedIds(String times) {
    unusedIds(times)
        .ifPresent(
            ids ->
                reading.note(
                    "was read as one cell. If "
                        + ids
                        + " holds the cells' ids, add "
                        + reading.offer("columns", reading.columns().or(Role.CELL, ids))
                        + "."));
  }

  /** Columns of ids and of times that bear each other out: each id's times rise, and unevenly. */
  Optional<ColumnNames> spikesBesideIds() {
    return likely(kinds())
        .filter(
            names -> {
              Headings headings = reading.headings(table.header(), names);
              int ids = headings.column(Role.CELL).orElseThrow();
              double[] times = table.numbers(headings.column(Role.TIME).orElseThrow());
              Map<String, Double> last = new HashMap<>();
              for (int row = 0; row < times.length; row++) {
                Double before = last.put(table.text(row, ids), times[row]);
                if (before != null && before > times[row]) {
                  return false;
                }
              }
              return last.size() > 1
                  && IntStream.range(2, times.length)
                      .anyMatch(
                          row ->
                              Math.abs(times[row] - 2 * times[row - 1] + times[row - 2])
                                  > Math.abs(times[1] - times[0]) / 2);
            });
  }

  /** Offers the axes under which every list rises after its first value, which may be its name. */
  void offerAxes() {
    // A table has more spikes in a train than trains.
    boolean inColumns = table.rowCount() >= table.header().size();
    Table lists = inColumns ? table : TableView.transposed(table);
    if (reading.axes().isEmpty()
        && table.header().stream().noneMatch(Headings::isTime)
        && lists
            .columns()
            .mapToObj(column -> Arrays.stream(lists.numbers(column)).skip(1).toArray())
            .filter(values -> TimeLists.withoutPadding(values).length > 0)
            .map(GridLayouts::isTrain)
            .reduce(Boolean::logicalAnd)
            .orElse(false)) {
      reading.offerAxes(inColumns != turned ? "time,cell" : "cell,time");
    }
  }

  private InputException unknown() {
    List<Kind> kinds = kinds();
    Optional<ColumnNames> likely = likely(kinds);
    if (reading.settings().columns().isEmpty() && reading.axes().isEmpty()) {
      (named ? likely : spikesBesideIds()).ifPresent(names -> reading.offer("columns", names));
      if (!kinds.contains(Kind.NAMES)) {
        offerAxes();
      }
    }
    return reading.refusal(
        (named
                ? "has the columns " + table.header().stream().limit(12).toList()
                : "has "
                    + (turned ? table.header().size() : table.rowCount())
                    + " rows of "
                    + (turned ? table.rowCount() : table.header().size())
                    + " values")
            + ", and nothing says which hold spike times. If it has one row for each spike, give it"
            + " the header cell,time or add "
            + Reading.option(
                "columns", likely.map(ColumnNames::toString).orElse("cell:COLUMN,time:COLUMN"))
            + ", by name or by number from 1, with repeat:COLUMN if it has repeats, and cell:none"
            + " if all are one cell's. If each column is a cell's times, give spikes.unit and"
            + " --spike-axes time,cell; for rows, cell,time. For counts, give only counts and"
            + " --spike-axes, and leave out spikes.unit.");
  }
}
