package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Spike times as a table with a row for each spike. An empty time lists a cell that never fired.
 */
record SpikeTable(Table table, Headings headings, Reading reading) implements Layout {
  private static final int MOST_TRAINS = 1 << 24;

  /** Empty if the columns are not those of a row for each spike. */
  static Optional<SpikeTable> of(Reading reading, Table table, ColumnNames given) {
    return Optional.of(new SpikeTable(table, reading.headings(table.header(), given), reading))
        .filter(SpikeTable::hasRowForEachSpike)
        .flatMap(SpikeTable::withTellingCells);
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
            : Headings.isUnit(first) && !unused().isEmpty();
    if (!aside
        || IntStream.range(0, table.rowCount())
            .anyMatch(row -> !table.text(row, cell.getAsInt()).equals(first))) {
      return Optional.of(this);
    }
    return channel.stream()
        .mapToObj(column -> headings.given().or(Role.CELL, table.header().get(column)))
        .map(given -> new SpikeTable(table, reading.headings(table.header(), given), reading))
        .findFirst();
  }

  private SpikeSettings settings() {
    return reading.settings();
  }

  private RunLog log() {
    return reading.log();
  }

  Source source() {
    return headings.source();
  }

  /** Without a column of cells, any column of unknown meaning may be one. */
  private boolean hasRowForEachSpike() {
    return headings.column(Role.TIME).isPresent()
        && (headings.given().of(Role.CELL).isPresent()
            || ((headings.column(Role.CELL).isPresent() || unused().isEmpty())
                && !headings.hasCounts()));
  }

  private List<String> unused() {
    Set<Integer> used = new HashSet<>();
    Arrays.stream(Role.values()).forEach(role -> headings.column(role).ifPresent(used::add));
    segment().ifPresent(used::add);
    if (headings.column(Role.CELL).isPresent() && settings().unitsByChannel().orElse(false)) {
      used.addAll(headings.sites());
    }
    return table
        .columns()
        .filter(column -> !used.contains(column))
        .mapToObj(table.header()::get)
        .toList();
  }

  /** Empty if no row names a stimulus. Among several, a row that names none is refused. */
  Optional<IdColumn> stimuli() {
    return headings.column(Role.STIMULUS).stream()
        .mapToObj(
            column -> {
              IdColumn all = IdColumn.read(table, column, text -> false, source(), log());
              List<String> named = all.ids().stream().filter(id -> !id.isEmpty()).toList();
              return named.size() > 1
                  ? named.equals(all.ids())
                      ? all
                      : IdColumn.read(table, column, String::isEmpty, source(), log())
                  : new IdColumn(named, new int[table.rowCount()]);
            })
        .filter(shown -> !shown.ids().isEmpty())
        .findFirst();
  }

  /** The rows of one of {@link #stimuli}. */
  SpikeTable ofStimulus(IdColumn shown, String name) {
    return new SpikeTable(shown.rowsOf(name, table, source()), headings, reading);
  }

  @Override
  public SpikeTimes read() {
    int time = headings.column(Role.TIME).orElseThrow();
    requireOneSegment();
    if (!unused().isEmpty()) {
      log()
          .note(
              "The columns "
                  + unused()
                  + " of "
                  + source()
                  + " were not used: rows were pooled whatever these say. If one numbers the"
                  + " repeats, add --set spikes.columns=repeat:NAME.");
    }
    long blank =
        IntStream.range(0, table.rowCount()).filter(row -> table.isBlank(row, time)).count();
    if (blank > 0) {
      log().note("Rows of " + source() + " that have no time, and so are no spike: " + blank + ".");
    }
    IdColumn cells = cells();
    IdColumn repeats = ids(Role.REPEAT);
    if (repeats.skipsNumbers()) {
      log()
          .note(
              "The repeats in "
                  + source()
                  + " are not numbered consecutively; only the "
                  + repeats.ids().size()
                  + " that it names were used. A row with an empty time adds a silent one.");
    }
    double[][][] times = trains(time, repeats, cells);
    if (headings.column(Role.CELL).isEmpty()) {
      Arrays.stream(times)
          .forEach(repeat -> SpikeTimes.requireOneTrain(repeat[0], settings(), source()));
    }
    boolean ownClocks =
        headings.column(Role.REPEAT).isPresent() || headings.column(Role.STIMULUS).isPresent();
    return new SpikeTimes(
        cells.ids(),
        times,
        new SpikeTimes.Clock(
            Headings.unitIn(table.header().get(time)),
            Optional.empty(),
            Optional.empty(),
            !ownClocks),
        Gaps.NONE,
        cells.listed(repeats));
  }

  private IdColumn ids(OptionalInt column) {
    return IdColumn.read(table, column, source(), log());
  }

  /** The ids of a role. No other column that is named for it may tell apart what they join. */
  private IdColumn ids(Role role) {
    IdColumn ids = ids(headings.column(role));
    for (int rival : headings.rivals(role)) {
      if (ids.within(IdColumn.read(table, rival, text -> false, source(), new RunLog()))
              .ids()
              .size()
          > ids.ids().size()) {
        String other = table.header().get(rival);
        throw reading.refusal(
            "has the columns "
                + table.header().get(headings.column(role).orElseThrow())
                + " and "
                + other
                + ", which divide its rows differently. Name the one that gives each "
                + Values.format(role)
                + " an id of its own, as in "
                + Reading.option("columns", headings.given().or(role, other))
                + ".");
      }
    }
    return ids;
  }

  private OptionalInt segment() {
    return headings.like(List.of("segment"));
  }

  /** SpikeInterface starts its clock anew in each segment, and a segment need not be a repeat. */
  private void requireOneSegment() {
    OptionalInt segment = segment();
    if (headings.column(Role.REPEAT).isEmpty()
        && headings.given().of(Role.REPEAT).isEmpty()
        && ids(segment).ids().size() > 1) {
      throw reading.refusal(
          "has several segments, whose spikes would be added up. Add "
              + Reading.option(
                  "columns",
                  headings.given().or(Role.REPEAT, table.header().get(segment.getAsInt())))
              + " if they are repeats; write stimulus for repeat if they are different stimuli, or"
              + " repeat:none if they share a clock.");
    }
  }

  /**
   * Some sorters number units anew on each channel; others name the channel of each spike's peak.
   */
  private IdColumn cells() {
    IdColumn units = ids(Role.CELL);
    IdColumn cells = units;
    for (int site :
        settings().unitsByChannel().orElse(true) ? headings.sites() : List.<Integer>of()) {
      if (settings().unitsByChannel().isPresent()) {
        cells = cells.within(ids(OptionalInt.of(site)));
      } else {
        requireOneSiteEach(units, site);
      }
    }
    return cells;
  }

  private void requireOneSiteEach(IdColumn units, int site) {
    String[] siteOf = new String[units.ids().size()];
    for (int row = 0; row < table.rowCount(); row++) {
      String here = table.text(row, site);
      int unit = units.ofRow()[row];
      if (siteOf[unit] == null || siteOf[unit].isEmpty()) {
        siteOf[unit] = here;
      } else if (!here.isEmpty()
          && !here.equals(siteOf[unit])
          && !Ids.key(here).equals(Ids.key(siteOf[unit]))) {
        reading.offer("units-by-channel", true);
        throw reading.refusal(
            "has the cell "
                + units.idAt(row)
                + " under "
                + table.header().get(site)
                + " "
                + siteOf[unit]
                + " and "
                + here
                + ". Set spikes.units-by-channel=true if these are different cells, or false if"
                + " they are one; with true, remove any column that only says where a spike"
                + " peaked.");
      }
    }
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
