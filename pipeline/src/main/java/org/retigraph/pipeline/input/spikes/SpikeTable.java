package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.spikes.SpikeTimes.Clock;
import org.retigraph.pipeline.input.spikes.SpikeTimes.Repeats;
import org.retigraph.pipeline.input.text.Table;

/**
 * Spike times as a table with a row for each spike. An empty time lists a cell that never fired.
 */
record SpikeTable(
    Table table, Headings headings, Reading reading, Function<SpikeTimes, SpikeTimes> completion)
    implements Layout {
  private static final int MOST_TRAINS = 1 << 24;

  /** Empty if the columns are not those of a row for each spike. */
  static Optional<SpikeTable> of(Reading reading, Table table, ColumnNames given) {
    return Optional.of(
            new SpikeTable(table, reading.headings(table.header(), given), reading, times -> times))
        .filter(SpikeTable::hasRowForEachSpike)
        .flatMap(SpikeTable::withTellingCells);
  }

  /** Without a column of cells, any column of unknown meaning may be one. */
  private boolean hasRowForEachSpike() {
    return headings.column(Role.TIME).isPresent()
        && (headings.given().of(Role.CELL).isPresent()
            || ((headings.column(Role.CELL).isPresent() || !hasOthers()) && !headings.hasCounts()));
  }

  private boolean hasOthers() {
    return !headings
        .columns(Role.IGNORE)
        .containsAll(new SpikeColumns(reading, table, headings).unused());
  }

  /**
   * A column that says the same in every row may not be about cells, as with {@code node}, or a
   * {@code unit} that is that of the times. It leaves the cells to the channels, or to a setting.
   */
  private Optional<SpikeTable> withTellingCells() {
    OptionalInt cell = headings.column(Role.CELL);
    if (headings.given().of(Role.CELL).isPresent() || cell.isEmpty() || table.rowCount() == 0) {
      return Optional.of(this);
    }
    String first = table.text(0, cell.getAsInt());
    OptionalInt channel = headings.like(List.of("channel"));
    boolean aside =
        channel.isPresent()
            ? Headings.isUnit(first) || headings.isVague(cell.getAsInt())
            : Headings.isUnit(first) && hasOthers();
    if (!aside || !table.texts(cell.getAsInt()).allMatch(first::equals)) {
      return Optional.of(this);
    }
    return channel.isEmpty()
        ? Optional.empty()
        : of(
            reading, table, headings.given().or(Role.CELL, headings.reference(channel.getAsInt())));
  }

  @Override
  public Layout then(UnaryOperator<SpikeTimes> more) {
    return new SpikeTable(table, headings, reading, completion.andThen(more));
  }

  /** Empty if no row names a stimulus. Among several, a row that names none is refused. */
  Optional<IdColumn> stimuli() {
    List<Integer> columns = headings.columns(Role.STIMULUS);
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    Function<Predicate<String>, IdColumn> read =
        refused -> IdColumn.ofStimuli(table, columns, refused, reading.source(), reading.log());
    IdColumn all = read.apply(text -> false);
    List<String> named = all.ids().stream().filter(id -> !id.isEmpty()).toList();
    if (named.size() <= 1) {
      return named.stream().findFirst().map(only -> new IdColumn(named, new int[table.rowCount()]));
    }
    return Optional.of(named.equals(all.ids()) ? all : read.apply(String::isEmpty));
  }

  /** The rows of one of {@link #stimuli}. */
  SpikeTable ofStimulus(IdColumn shown, String name) {
    return new SpikeTable(
        shown.rowsOf(name, table, reading.source()), headings, reading, completion);
  }

  @Override
  public SpikeTimes read() {
    int time = headings.column(Role.TIME).orElseThrow();
    IdColumn cells = cells();
    IdColumn repeats = IdColumn.read(table, headings.columns(Role.REPEAT), reading);
    int[] shown = stimuli().map(IdColumn::ofRow).orElseGet(() -> new int[table.rowCount()]);
    new SpikeColumns(reading, table, headings).account(cells.ofRow(), shown, repeats.ofRow());
    long blank =
        IntStream.range(0, table.rowCount()).filter(row -> table.isBlank(row, time)).count();
    if (blank > 0) {
      reading.note("has rows with no time, which are no spike: " + blank + ".");
    }
    if (repeats.skipsNumbers()) {
      reading.note(
          "does not number its repeats consecutively; only the "
              + repeats.ids().size()
              + " that it names were used. A row with an empty time adds a silent one.");
    }
    double[][][] times = trains(time, repeats, cells);
    if (headings.column(Role.CELL).isEmpty()) {
      Arrays.stream(times)
          .forEach(
              repeat ->
                  SpikeTimes.requireOneTrain(repeat[0], reading.settings(), reading.source()));
    }
    boolean ownClocks =
        headings.column(Role.REPEAT).isPresent() || headings.column(Role.STIMULUS).isPresent();
    Clock clock =
        new Clock(
            Headings.unitIn(table.header().get(time)),
            ownClocks ? Repeats.LISTED : Repeats.ON_ONE_CLOCK);
    return completion.apply(
        new SpikeTimes(cells.ids(), times, clock, Gaps.NONE, cells.listed(repeats)));
  }

  /** Some sorters number units anew on each channel. */
  private IdColumn cells() {
    IdColumn cells = IdColumn.read(table, headings.columns(Role.CELL), reading);
    for (int site : reading.byChannel() ? headings.sites() : List.<Integer>of()) {
      cells = cells.within(IdColumn.read(table, List.of(site), reading));
    }
    return cells;
  }

  private double[][][] trains(int time, IdColumn repeats, IdColumn cells) {
    if ((long) repeats.ids().size() * cells.ids().size() > MOST_TRAINS) {
      throw reading.refusal(
          "names "
              + cells.ids().size()
              + " cells and "
              + repeats.ids().size()
              + " repeats, more than "
              + MOST_TRAINS
              + " pairs. Check its header.");
    }
    int[][] left = new int[repeats.ids().size()][cells.ids().size()];
    IntPredicate fired = row -> !table.isBlank(row, time);
    IntStream.range(0, table.rowCount())
        .filter(fired)
        .forEach(row -> left[repeats.ofRow()[row]][cells.ofRow()[row]]++);
    double[][][] times =
        Arrays.stream(left)
            .map(repeat -> Arrays.stream(repeat).mapToObj(double[]::new).toArray(double[][]::new))
            .toArray(double[][][]::new);
    for (int row = 0; row < table.rowCount(); row++) {
      if (fired.test(row)) {
        double[] train = times[repeats.ofRow()[row]][cells.ofRow()[row]];
        train[train.length - left[repeats.ofRow()[row]][cells.ofRow()[row]]--] =
            table.number(row, time);
      }
    }
    return times;
  }
}
