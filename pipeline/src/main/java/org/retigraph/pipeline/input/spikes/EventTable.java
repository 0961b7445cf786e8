package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.io.Source;

/**
 * A row for each trial or each frame: when it began, and whatever stands beside that, in a table's
 * other columns or in the lists next to it. A bare list is a table of one column.
 *
 * @param start the column of times
 * @param named whether the user named that column, and so meant it alone
 */
record EventTable(Source source, Table table, int start, boolean named) {
  private static final String OF = "(trial|stim(ulus)?|frame|pulse|trigger|ttl)?";
  private static final String TIME = "(t|times?)?(in)?(" + Headings.ANY_UNIT + ")?";
  private static final String START = OF + "(t|time)?(start|onset|begin|on|trigger|time)s?" + TIME;
  private static final String STOP = OF + "(t|time)?(stop|offset|end|off)s?" + TIME;
  private static final String LENGTH = OF + "durations?" + TIME;

  /** Columns that only count the rows, if they rise. NWB has an index for each ragged column. */
  private static final String COUNTER =
      "(frame|trigger|pulse|row)?(ids?|no|num|number|index)?|(tags|timeseries)index";

  static EventTable read(Source source) {
    if (Format.of(source.file()).filter(Format::hasRows).isEmpty()) {
      return ofLists(source);
    }
    boolean headed = TextTable.recognises(source.file());
    TextTable text = headed ? TextTable.read(source.file()) : TextTable.ofNumbers(source.file());
    Table table = headed || text.rowCount() > 1 ? text : TableView.transposed(text);
    List<String> names = table.header();
    OptionalInt start =
        source
            .variable()
            .map(text::column)
            .orElseGet(() -> names.size() == 1 ? OptionalInt.of(0) : start(source, names));
    if (start.isEmpty() || start.getAsInt() >= names.size()) {
      throw source.variable().isPresent()
          ? Spelling.unknown("column in " + source.file() + ":", source.variable().get(), names)
          : new InputException(
              source
                  + " has the columns "
                  + names
                  + ", and none is called time or start. Give it a first row that says so, as in"
                  + " start,stop, or give a single row or column of numbers.");
    }
    return new EventTable(source, table, start.getAsInt(), source.variable().isPresent());
  }

  /** Such as NWB's trials: a group of lists of one length. */
  private static EventTable ofLists(Source source) {
    List<Variable> all = ArrayFiles.variables(source);
    List<Variable> starts =
        all.stream()
            .filter(own -> Headings.letters(own.ownName()).matches(START + "|t|ts|timestamps"))
            .filter(own -> ArrayTable.length(own) > 1 || own.ownName().equals("start_time"))
            .toList();
    Variable times = starts.size() == 1 ? starts.get(0) : ArrayFiles.find(source);
    // This refuses what is no list of numbers.
    int length = ArrayFiles.numbers(source, times).readList(source).length;
    List<Variable> columns =
        ArrayFiles.variables(new Source(source.file(), Optional.of(times.group()))).stream()
            .filter(own -> own.group().equals(times.group()) && !own.name().equals(times.name()))
            .filter(own -> length > 1 && ArrayTable.length(own) == length)
            .toList();
    Table table =
        ArrayTable.ofLists(source, Stream.concat(Stream.of(times), columns.stream()).toList());
    return new EventTable(source, table, 0, all.size() == 1);
  }

  private static OptionalInt start(Source source, List<String> names) {
    OptionalInt time = new Headings(source, names, ColumnNames.UNSAID).column(Role.TIME);
    int[] starts = like(names, START).toArray();
    return time.isPresent() || starts.length != 1 ? time : OptionalInt.of(starts[0]);
  }

  private static IntStream like(List<String> names, String pattern) {
    return IntStream.range(0, names.size())
        .filter(k -> Headings.letters(names.get(k)).matches(pattern));
  }

  String name(int column) {
    return table.header().get(column);
  }

  /** The column of when each trial stopped, or else of how long it lasted. */
  OptionalInt end() {
    return IntStream.concat(like(table.header(), STOP), like(table.header(), LENGTH))
        .filter(column -> !named && column != start)
        .findFirst();
  }

  boolean isLength(int column) {
    return isCalled(column, LENGTH);
  }

  private boolean isCalled(int column, String pattern) {
    return Headings.letters(name(column)).matches(pattern);
  }

  /** The first row whose id comes before the last row's, and is not among the lowest few. */
  private OptionalInt stepBack(int column, int lowest) {
    int[] ids = ids(column).ofRow();
    return IntStream.range(1, ids.length)
        .filter(row -> ids[row] < ids[row - 1] && ids[row] >= lowest)
        .findFirst();
  }

  /** A column's finite values. */
  double[] times(int column) {
    OptionalInt blank =
        IntStream.range(0, table.rowCount()).filter(row -> table.isBlank(row, column)).findFirst();
    if (table.rowCount() == 0 || blank.isPresent()) {
      throw new InputException(
          source
              + (name(column).isEmpty()
                  ? " is empty"
                  : ": the column " + name(column) + " is empty")
              + (blank.isPresent() ? " at " + table.place(blank.getAsInt()) : "")
              + ". Give a time in each row.");
    }
    return table.numbers(column);
  }

  /**
   * The columns that may say what each row showed: first that of the stimuli, and then any other
   * that varies and is neither a time nor a counter. Beside frame times, numbers are as likely to
   * be the stimulus itself, so only a column of stimuli's names counts.
   */
  private int[] conditions(SpikeSettings settings) {
    Headings headings = new Headings(source, table.header(), ColumnNames.UNSAID);
    boolean frames = !settings.triggers().equals(Optional.of(source));
    OptionalInt stimulus = headings.column(Role.STIMULUS);
    IntStream others =
        table
            .columns()
            .filter(column -> !named && !frames && !stimulus.equals(OptionalInt.of(column)))
            .filter(column -> !headings.column(Role.REPEAT).equals(OptionalInt.of(column)))
            .filter(column -> !Headings.isTime(name(column)))
            .filter(column -> !isCalled(column, STOP + "|" + LENGTH))
            .filter(column -> !isCalled(column, COUNTER) || stepBack(column, 0).isPresent())
            .filter(this::varies);
    return IntStream.concat(stimulus.stream(), others)
        .filter(column -> column != start && !table.texts(column).allMatch(String::isEmpty))
        .filter(column -> !frames || table.texts(column).anyMatch(text -> text.matches("\\p{L}.*")))
        .filter(
            column ->
                !settings
                    .columns()
                    .flatMap(given -> given.of(Role.STIMULUS))
                    .orElse("")
                    .equalsIgnoreCase("none"))
        .toArray();
  }

  private boolean varies(int column) {
    return table.texts(column).map(Ids::key).distinct().limit(2).count() > 1;
  }

  private IdColumn ids(int column) {
    return IdColumn.read(table, column, text -> false, source, new RunLog());
  }

  /** What {@code spikes.stimulus} can pick from. */
  List<String> stimuli(SpikeSettings settings) {
    int[] conditions = conditions(settings);
    return conditions.length == 0 ? List.of() : ids(conditions[0]).ids();
  }

  /**
   * The rows of the stimulus that the settings name.
   *
   * @throws InputException if those may still show different things
   */
  EventTable ofOneStimulus(SpikeSettings settings, RunLog log) {
    int[] conditions = conditions(settings);
    EventTable own = picked(conditions, settings, log);
    for (int column : own.conditions(settings)) {
      if (own.varies(column)) {
        List<String> values = own.ids(column).ids();
        throw new InputException(
            several(column, values)
                + ", but its rows would be taken for repeats of one stimulus. "
                + (column == conditions[0]
                    ? "Pick one, as in "
                        + Reading.option("stimulus", values.get(values.size() - 1))
                        + ". If all show the same, add "
                        + Reading.option("columns", "stimulus:none")
                    : "Keep the rows of one. If all show the same, name the times alone, as in "
                        + Shell.quoted(
                            new Source(
                                source.file(),
                                Optional.of(
                                    source.variable().map(group -> group + "/").orElse("")
                                        + name(start)))))
                + ".");
      }
    }
    return own;
  }

  private String several(int column, List<String> values) {
    return source
        + " has several values of "
        + name(column)
        + " ("
        + PaddingCheck.some(values)
        + ")";
  }

  /** The rows that have the settings' stimulus in the first of some columns. */
  private EventTable picked(int[] conditions, SpikeSettings settings, RunLog log) {
    if (conditions.length == 0 || settings.stimulus().isEmpty()) {
      return this;
    }
    String name = settings.stimulus().get();
    IdColumn shown = IdColumn.read(table, conditions[0], String::isEmpty, source, log);
    EventTable own = new EventTable(source, shown.rowsOf(name, table, source), start, named);
    int others = table.rowCount() - own.table.rowCount();
    if (others > 0) {
      log.leftOut(others + " of " + table.rowCount() + " rows of times, not of " + name);
    }
    return own;
  }

  /** The column of a name, in any letter case. */
  int column(String name) {
    List<String> names = table.header();
    return IntStream.concat(
            table.columns().filter(column -> names.get(column).equals(name)),
            table.columns().filter(column -> names.get(column).equalsIgnoreCase(name)))
        .findFirst()
        .orElseThrow(() -> Spelling.unknown("column in " + source + ":", name, names));
  }

  /** The columns besides one that may say what each row showed. The first names the stimuli. */
  int[] conditionsBesides(int by, SpikeSettings settings) {
    return IntStream.of(conditions(settings)).filter(column -> column != by).toArray();
  }

  /**
   * The rows of the stimulus that the settings name, where they have a value in one column.
   *
   * @throws InputException if they differ in more than that column
   */
  EventTable differingOnlyIn(int by, SpikeSettings settings, RunLog log) {
    int[] conditions = conditionsBesides(by, settings);
    Table all = picked(conditions, settings, log).table;
    IntStream filled =
        IntStream.range(0, all.rowCount())
            .filter(row -> !all.text(row, by).matches("(?i)|nan|#?n/a"));
    EventTable own = new EventTable(source, TableView.ofRows(all, filled), start, named);
    int blank = all.rowCount() - own.table.rowCount();
    if (blank > 0) {
      log.leftOut(blank + " of " + all.rowCount() + " trials, which have no " + name(by));
    }
    for (int column : own.conditionsBesides(by, settings)) {
      if (own.varies(column) && !own.goTogether(column, by)) {
        List<String> values = own.ids(column).ids();
        throw new InputException(
            several(column, values)
                + ", which would be mixed in the tuning by "
                + name(by)
                + ". "
                + (column == conditions[0]
                    ? "Pick one, as in " + Reading.option("stimulus", values.get(0))
                    : "Keep the rows of one")
                + ". To pool them, "
                + (settings.stimulus().isEmpty()
                    ? "add " + Reading.option("columns", "stimulus:none")
                    : "remove that column")
                + ".");
      }
    }
    return own;
  }

  /** Whether two columns are two names for the same conditions, as a code and an angle are. */
  private boolean goTogether(int column, int other) {
    IdColumn first = ids(column);
    IdColumn second = ids(other);
    return first.ids().size() == second.ids().size()
        && first.within(second).ids().size() == first.ids().size();
  }

  /** Refuses frame times whose rows number the frames in another order than the movie's. */
  void requireFramesInOrder() {
    for (int column :
        like(table.header(), "(frame|image)(ids?|idx|index|no|num|number)?").toArray()) {
      // Each repeat goes back to the first frame.
      OptionalInt back = named || column == start ? OptionalInt.empty() : stepBack(column, 1);
      if (back.isPresent()) {
        throw new InputException(
            source
                + ", "
                + table.place(back.getAsInt())
                + " goes back in the column "
                + name(column)
                + ". Save the movie in the order in which it was shown, and remove that column.");
      }
    }
  }
}
