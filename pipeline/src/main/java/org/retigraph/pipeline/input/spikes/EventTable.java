package org.retigraph.pipeline.input.spikes;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.io.Source;

/**
 * A row for each trial or each frame: when it began, and whatever stands beside that, in a table's
 * other columns or in the lists next to it. A bare list is a table of one column.
 *
 * @param start the column of times
 * @param named whether the user named that column, and so meant it alone
 * @param columns as the settings give them
 * @param by a column in which the trials are meant to differ
 */
record EventTable(
    Source source, Table table, int start, boolean named, ColumnNames columns, OptionalInt by) {
  private EventTable(Source source, Table table, int start, boolean named, ColumnNames columns) {
    this(source, table, start, named, columns, OptionalInt.empty());
  }

  static EventTable read(Source source, SpikeSettings settings) {
    ColumnNames columns = given(settings);
    if (Format.of(source.file()).filter(Format::hasRows).isEmpty()) {
      return ofLists(source, columns);
    }
    boolean headed = TextTable.recognises(source.file());
    TextTable text = headed ? TextTable.read(source.file()) : TextTable.ofNumbers(source.file());
    Table table = headed || text.rowCount() > 1 ? text : TableView.transposed(text);
    List<String> names = table.header();
    Optional<String> given = source.variable();
    int start =
        given.isEmpty()
            ? start(source, table, columns)
            : text.column(given.get()).stream()
                .filter(column -> column < names.size())
                .findFirst()
                .orElseThrow(
                    () -> Spelling.unknown("column in " + source.file() + ":", given.get(), names));
    return new EventTable(
        source, headed ? text.withAnyIndex() : table, start, given.isPresent(), columns);
  }

  /** Such as NWB's trials: a group of lists of one length. */
  private static EventTable ofLists(Source source, ColumnNames given) {
    List<Variable> all = ArrayFiles.variables(source);
    List<Variable> starts =
        all.stream()
            .filter(
                own -> Headings.letters(own.ownName()).matches(Headings.START + "|t|ts|timestamps"))
            .filter(own -> ArrayTable.length(own) > 1 || own.ownName().equals("start_time"))
            .filter(own -> !given.ignores(own.ownName()))
            .toList();
    Variable times = starts.size() == 1 ? starts.get(0) : ArrayFiles.find(source);
    // This refuses what is no list of numbers.
    int length = ArrayFiles.numbers(source, times).readList(source).length;
    List<Variable> beside =
        ArrayFiles.variables(new Source(source.file(), Optional.of(times.group()))).stream()
            .filter(own -> own.group().equals(times.group()) && !own.name().equals(times.name()))
            .filter(own -> length > 1)
            .toList();
    Stream<Variable> columns =
        beside.stream().flatMap(own -> ArrayTable.asColumn(source, own, beside, length).stream());
    Table table = ArrayTable.ofLists(source, Stream.concat(Stream.of(times), columns).toList());
    return new EventTable(source, table, 0, all.size() == 1, given);
  }

  /** The one column that can hold the starts. Beside a time, a device's count of it is no rival. */
  private static int start(Source source, Table table, ColumnNames columns) {
    List<String> names = table.header();
    if (names.size() == 1
        && like(names, Headings.STOP + "|" + Headings.LENGTH).findAny().isEmpty()) {
      return 0;
    }
    ColumnNames ignored =
        columns.only((role, name) -> role == Role.IGNORE && Headings.isAmong(names, name));
    OptionalInt time = new Headings(source, names, ignored).column(Role.TIME);
    int[] called =
        like(names, Headings.START).filter(own -> !columns.ignores(names.get(own))).toArray();
    IntStream rivals =
        IntStream.of(called)
            .filter(own -> time.isEmpty() || !Headings.isTime(names.get(own)))
            .filter(own -> time.isEmpty() || !Headings.letters(names.get(own)).contains("sample"))
            .filter(own -> (time.isEmpty() && called.length == 1) || holdsTimes(table, own));
    List<Integer> starts = IntStream.concat(time.stream(), rivals).boxed().toList();
    if (starts.size() == 1) {
      return starts.get(0);
    }
    List<String> open =
        (starts.isEmpty() ? IntStream.of(called).boxed() : starts.stream())
            .map(names::get)
            .toList();
    throw open.size() > 1
        ? rivalry(source, "when the stimulus began", open, columns)
        : new InputException(
            source
                + " has the columns "
                + names
                + ", and none is called time or start. Give it a first row that says so, as in"
                + " start,stop, or give a single row or column of numbers.");
  }

  /** The refusal of columns that say the same thing differently, with the way to keep each. */
  static InputException rivalry(Source source, String what, List<String> names, ColumnNames given) {
    StringBuilder text =
        new StringBuilder(source + " has several columns that could say " + what + ".");
    for (String kept : names) {
      Stream<String> others = names.stream().filter(name -> !name.equals(kept));
      ColumnNames ignoring =
          given.with(Role.IGNORE, Stream.concat(given.all(Role.IGNORE).stream(), others).toList());
      text.append(" For " + kept + ", add " + Reading.option("columns", ignoring) + ".");
    }
    return new InputException(text.toString());
  }

  /** Whether a column has numbers that rise, and do not merely count the rows. */
  private static boolean holdsTimes(Table table, int column) {
    List<String> values = table.texts(column).filter(text -> !text.isEmpty()).toList();
    return values.stream().allMatch(text -> text.matches("[-+\\d.,eE]+"))
        && OtherColumns.rise(values)
        && !OtherColumns.areConsecutive(values);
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
    return ends().findFirst();
  }

  /** A condition is no end, unless it is the duration and nothing else gives one. */
  private IntStream ends() {
    int[] all =
        IntStream.concat(like(table.header(), Headings.STOP), like(table.header(), Headings.LENGTH))
            .filter(own -> !named && own != start && !columns.ignores(name(own)))
            .toArray();
    return IntStream.of(all)
        .filter(own -> own != by.orElse(-1) || (all.length == 1 && isLength(own)));
  }

  /** The ends that must agree with {@link #end}. A device's count of it is no rival. */
  IntStream otherEnds() {
    return ends()
        .skip(1)
        .filter(own -> !Headings.letters(name(own)).contains("sample"))
        .filter(own -> table.texts(own).allMatch(OtherColumns.NUMBER));
  }

  /**
   * Whether a column stays within half a trial of the starts, but for its zero and for a unit from
   * seconds to microseconds.
   */
  private boolean keepsStep(int column) {
    int[] rows =
        IntStream.range(0, table.rowCount()).filter(row -> !table.isBlank(row, column)).toArray();
    if (!IntStream.of(rows).allMatch(row -> OtherColumns.NUMBER.test(table.text(row, column)))) {
      return false;
    }
    double[] starts = times(start);
    double slack = range(DoubleStream.of(starts)) / (starts.length - 1) / 2;
    return DoubleStream.of(1, 1e3, 1e6, 1e-3, 1e-6)
        .map(
            unit ->
                range(
                    IntStream.of(rows)
                        .mapToDouble(row -> table.number(row, column) * unit - starts[row])))
        .anyMatch(drift -> drift < slack);
  }

  private static double range(DoubleStream values) {
    DoubleSummaryStatistics all = values.summaryStatistics();
    return all.getMax() - all.getMin();
  }

  boolean isLength(int column) {
    return Headings.letters(name(column)).matches(Headings.LENGTH);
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

  /** Of the settings' columns, only the stimuli and those to ignore can be meant for this table. */
  private Headings headings(SpikeSettings settings) {
    List<String> names = table.header();
    return new Headings(
        source,
        names,
        given(settings).only((role, name) -> role.isShared() && Headings.isAmong(names, name)));
  }

  static ColumnNames given(SpikeSettings settings) {
    return settings.columns().orElse(ColumnNames.UNSAID);
  }

  private boolean isOfFrames(SpikeSettings settings) {
    return !settings.triggers().equals(Optional.of(source));
  }

  /**
   * The columns that a setting or a heading gives to the stimuli. Beside frame times, numbers are
   * as likely to be the stimulus itself. Beside a column that was named, times are another
   * stimulus's starts.
   */
  private List<Integer> stimulusColumns(SpikeSettings settings) {
    Headings headings = headings(settings);
    Stream<Integer> columns =
        headings.columns(Role.STIMULUS).stream().filter(column -> column != by.orElse(-1));
    if (headings.given().of(Role.STIMULUS).isPresent()) {
      return columns.toList();
    }
    return columns
        .filter(column -> column != start && !table.texts(column).allMatch(String::isEmpty))
        .filter(
            column ->
                isOfFrames(settings)
                    ? table.texts(column).anyMatch(text -> text.matches("\\p{L}.*"))
                    : !named || !holdsTimes(table, column))
        .toList();
  }

  private OtherColumns others(List<Integer> stimuli, SpikeSettings settings) {
    int end = end().orElse(start);
    return OtherColumns.ofTrials(
        table,
        headings(settings),
        column ->
            column == start
                || column == end
                || column == by.orElse(-1)
                || (!named && isLength(column))
                || stimuli.contains(column));
  }

  /** The other columns that may say what each trial showed, unless the times alone were named. */
  private List<Integer> suspects(List<Integer> stimuli, SpikeSettings settings) {
    Headings headings = headings(settings);
    return others(stimuli, settings)
        .suspects(
            column ->
                named
                    || isOfFrames(settings)
                    || renames(List.of(column))
                    || (headings.remarkOf(column) == Headings.Remark.CLOCK_WORD
                        && keepsStep(column))
                    || (headings.given().rulesOut(Role.STIMULUS)
                        && headings.claimOf(column).equals(Optional.of(Role.STIMULUS))));
  }

  /** The columns that {@code spikes.stimulus} picks from: the stimuli's, or the first suspect. */
  private List<Integer> picking(SpikeSettings settings) {
    List<Integer> columns = stimulusColumns(settings);
    return columns.isEmpty() ? suspects(columns, settings).stream().limit(1).toList() : columns;
  }

  private IdColumn ids(List<Integer> columns) {
    return IdColumn.ofStimuli(table, columns, text -> false, source, new RunLog());
  }

  /** What {@code spikes.stimulus} can pick from. */
  List<String> stimuli(SpikeSettings settings) {
    List<Integer> columns = picking(settings);
    return columns.isEmpty() ? List.of() : ids(columns).ids();
  }

  /**
   * The rows of the stimulus that the settings name. The columns that are left over are noted.
   *
   * @throws InputException if those rows may still show different things
   */
  EventTable ofOneStimulus(SpikeSettings settings, RunLog log) {
    List<Integer> columns = picking(settings);
    EventTable own = picked(columns, settings, log);
    if (!columns.isEmpty() && own.ids(columns).ids().size() > 1 && !own.renames(columns)) {
      throw own.mixed(List.of(), columns, settings);
    }
    List<Integer> suspects = own.suspects(columns, settings);
    if (!suspects.isEmpty()) {
      throw own.mixed(columns, suspects.subList(0, 1), settings);
    }
    accountForMetadata(settings, log);
    if (!isOfFrames(settings)) {
      own.others(columns, settings).note(log);
    }
    return own;
  }

  /** The rows of the settings' stimulus, but for those that have no value of {@link #by}. */
  private EventTable picked(List<Integer> columns, SpikeSettings settings, RunLog log) {
    Table rows = table;
    if (!columns.isEmpty() && settings.stimulus().isPresent()) {
      String name = settings.stimulus().get();
      rows =
          IdColumn.ofStimuli(table, columns, String::isEmpty, source, log)
              .rowsOf(name, table, source);
      int others = table.rowCount() - rows.rowCount();
      if (others > 0) {
        String noun = isOfFrames(settings) ? " frame times" : " trials";
        log.leftOut(others + " of " + table.rowCount() + noun + ", whose stimulus is not " + name);
      }
    }
    if (by.isPresent()) {
      Table all = rows;
      rows =
          TableView.ofRows(
              all,
              IntStream.range(0, all.rowCount())
                  .filter(row -> !all.text(row, by.getAsInt()).matches("(?i)|nan|#?n/a")));
      int blank = all.rowCount() - rows.rowCount();
      if (blank > 0) {
        log.leftOut(
            blank + " of " + all.rowCount() + " trials, which have no " + name(by.getAsInt()));
      }
    }
    return new EventTable(source, rows, start, named, this.columns, by);
  }

  /** The same table, whose trials are meant to differ in the column of a name, in any case. */
  EventTable differingIn(String name) {
    List<String> names = table.header();
    int found =
        IntStream.concat(
                table.columns().filter(column -> names.get(column).equals(name)),
                table.columns().filter(column -> names.get(column).equalsIgnoreCase(name)))
            .findFirst()
            .orElseThrow(() -> Spelling.unknown("column in " + source + ":", name, names));
    return new EventTable(source, table, start, named, columns, OptionalInt.of(found));
  }

  /** Whether some columns only rename the conditions of {@link #by}, as a code does an angle. */
  private boolean renames(List<Integer> columns) {
    if (by.isEmpty()) {
      return false;
    }
    IdColumn first = ids(columns);
    IdColumn second = ids(List.of(by.getAsInt()));
    return first.ids().size() == second.ids().size()
        && first.within(second).ids().size() == first.ids().size();
  }

  private void accountForMetadata(SpikeSettings settings, RunLog log) {
    if (!Pynapple.hasMetadata(source.file())) {
      return;
    }
    if (!named && !given(settings).all(Role.IGNORE).contains(Pynapple.METADATA)) {
      throw new InputException(
          source
              + " has pickled metadata, which is not read and may tell its trials apart. Give the"
              + " table that as_dataframe().to_csv(FILE) writes. If all show the same, add "
              + Reading.option("columns", given(settings).and(Role.IGNORE, Pynapple.METADATA))
              + ".");
    }
    log.leftOut("the times' pickled " + Pynapple.METADATA);
    log.note(source + " has pickled metadata, which was not read.");
  }

  /**
   * The refusal of rows that differ. Picking drops trials, so it comes first only if a name fits.
   *
   * @param picked the columns in which the rows agree already
   */
  private InputException mixed(List<Integer> picked, List<Integer> open, SpikeSettings settings) {
    Headings headings = headings(settings);
    List<Integer> all = Stream.concat(picked.stream(), open.stream()).toList();
    ColumnNames picking =
        given(settings).with(Role.STIMULUS, all.stream().map(headings::reference).toList());
    String pick =
        (picked.isEmpty() ? "" : Reading.option("columns", picking) + " ")
            + Reading.option("stimulus", "NAME")
            + (picked.isEmpty() ? "" : ", where NAME is one of " + Listed.some(ids(all).ids()));
    boolean stimuli = open.equals(stimulusColumns(settings));
    ColumnNames pooling =
        stimuli
            ? given(settings).with(Role.STIMULUS, List.of("none"))
            : given(settings).and(Role.IGNORE, headings.reference(open.get(0)));
    String pool =
        (by.isEmpty() ? "If all show the same" : "To pool them")
            + ", add "
            + Reading.option("columns", pooling)
            + ".";
    return new InputException(
        source
            + " has several values of "
            + String.join(" and ", open.stream().map(this::name).toList())
            + " ("
            + Listed.some(ids(open).ids())
            + (by.isEmpty()
                ? "), but its rows would be taken for repeats of one stimulus. "
                : "), which would be mixed in the tuning by " + name(by.getAsInt()) + ". ")
            + (stimuli || headings.likelyRole(open.get(0)).equals(Optional.of(Role.STIMULUS))
                ? "Pick one of them with " + pick + ". " + pool
                : pool + " If it names the stimuli, keep the trials of one with " + pick + "."));
  }

  /** Refuses frame times whose rows number the frames in another order than the movie's. */
  void requireFramesInOrder() {
    for (int column :
        like(table.header(), "(frame|image)(ids?|idx|index|no|num|number)?").toArray()) {
      // Each repeat goes back to the first frame.
      int[] ids = named || column == start ? new int[0] : ids(List.of(column)).ofRow();
      OptionalInt back =
          IntStream.range(1, ids.length)
              .filter(row -> ids[row] < ids[row - 1] && ids[row] > 0)
              .findFirst();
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
