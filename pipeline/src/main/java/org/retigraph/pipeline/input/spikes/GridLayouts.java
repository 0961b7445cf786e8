package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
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
  private static final int SAMPLE = 1000;
  private static final Pattern WORD = Pattern.compile("[\\p{L}_&&[^eE]]");

  Optional<? extends Layout> find() {
    if (reading.columns().describesSpikes()) {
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
    List<String> filled =
        IntStream.range(0, table.rowCount())
            .filter(row -> !table.isBlank(row, column))
            .limit(SAMPLE)
            .mapToObj(row -> table.text(row, column))
            .toList();
    // A spoilt number among others is refused with its place.
    if (2 * filled.stream().filter(WORD.asPredicate()).count() > filled.size()) {
      return Kind.NAMES;
    }
    double[] values = table.numbers(column);
    if (values.length >= FEWEST_COUNTED && TrainColumns.counts(values, 0)) {
      return Kind.COUNTER;
    }
    if (filled.isEmpty() || isTrain(values)) {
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
    Headings headings = reading.headings(table.header(), ColumnNames.UNSAID);
    int repeats = headings.column(Role.REPEAT).orElse(-1);
    OptionalInt ids =
        only(
            c -> c != repeats && (kinds.get(c) == Kind.IDS || kinds.get(c) == Kind.NAMES),
            c -> distinct(c) > 1,
            c -> headings.claimOf(c).isPresent());
    OptionalInt times =
        only(
            c -> kinds.get(c) == Kind.TRAIN || kinds.get(c) == Kind.NUMBERS,
            c -> !headings.isMeasure(c, List.of()),
            c -> Headings.isTime(table.header().get(c)));
    return ids.isPresent() && times.isPresent()
        ? Optional.of(
            reading
                .columns()
                .or(Role.CELL, headings.reference(ids.getAsInt()))
                .or(Role.TIME, headings.reference(times.getAsInt())))
        : Optional.empty();
  }

  /** Narrows the columns down by one test after another, until just one is left. */
  private OptionalInt only(IntPredicate... tests) {
    int[] left = table.columns().toArray();
    for (IntPredicate test : tests) {
      left = Arrays.stream(left).filter(test).toArray();
      if (left.length == 1) {
        return OptionalInt.of(left[0]);
      }
    }
    return OptionalInt.empty();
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

  /** Offers the axes under which a train has more spikes than there are trains. */
  void offerAxes() {
    if (reading.axes().isEmpty() && table.header().stream().noneMatch(Headings::isTime)) {
      reading.offerAxes(
          (table.rowCount() >= table.header().size()) != turned ? "time,cell" : "cell,time");
    }
  }

  private InputException unknown() {
    List<Kind> kinds = kinds();
    if (!reading.columns().describesSpikes() && reading.axes().isEmpty()) {
      (named ? likely(kinds) : spikesBesideIds())
          .ifPresent(names -> reading.offer("columns", names));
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
            + " the header cell,time or add --set spikes.columns=cell:COLUMN,time:COLUMN, by name"
            + " or by number from 1, with repeat:COLUMN if it has repeats, and cell:none if all are"
            + " one cell's. If each column is a cell's times, give spikes.unit and --spike-axes"
            + " time,cell; for rows, cell,time. For counts, give only counts and --spike-axes, and"
            + " leave out spikes.unit.");
  }
}
