package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.util.settings.Values;

/** Stops a reading of spikes at a suspect among its {@link OtherColumns}, and says what to do. */
record SpikeColumns(Reading reading, Table table, Headings headings) {
  /** So many values show whether a list holds counts. */
  private static final int SAMPLE = 100_000;

  /** Of one list that is to be read as one cell. */
  static void besideOneCell(Reading reading, Table table, ColumnNames given) {
    Headings headings = reading.headings(table.header(), given);
    double[] times = table.numbers(headings.column(Role.TIME).orElseThrow());
    // Values that come up again and again are counts, and no cells' times.
    if (!IdColumn.recur(Arrays.stream(times).limit(SAMPLE).boxed().toList())) {
      int[] same = new int[table.rowCount()];
      new SpikeColumns(reading, table, headings).account(same, same, same);
    }
  }

  /** The columns that have no role. */
  List<Integer> unused() {
    Set<Integer> used = new HashSet<>(reading.byChannel() ? headings.sites() : List.of());
    Arrays.stream(Role.values())
        .filter(role -> role != Role.IGNORE)
        .forEach(role -> used.addAll(headings.columns(role)));
    return table.columns().filter(column -> !used.contains(column)).boxed().toList();
  }

  /** Refuses the first suspect, or else names the columns in a note. Ids are given by row. */
  void account(int[] cells, int[] stimuli, int[] repeats) {
    List<Integer> unused = unused();
    if (unused.isEmpty()) {
      return;
    }
    OtherColumns others = OtherColumns.ofSpikes(table, headings, unused, cells, stimuli, repeats);
    List<Integer> suspects = new ArrayList<>(others.suspects(this::isSettled));
    // Where no column is named for the cells, cell:none is about the one that looks like theirs.
    if (reading.columns().rulesOut(Role.CELL)
        && unused.stream().noneMatch(column -> claimOf(column).equals(Optional.of(Role.CELL)))) {
      suspects.stream()
          .filter(
              column -> headings.likelyRole(column).isEmpty() && !headings.suggestsRepeats(column))
          .findFirst()
          .ifPresent(suspects::remove);
    }
    if (!suspects.isEmpty()) {
      throw refusal(others, suspects.get(0));
    }
    others.note(reading.log());
  }

  /** A channel is a cell where nothing was sorted. */
  private Optional<Role> claimOf(int column) {
    return headings
        .claimOf(column)
        .map(
            role ->
                role == Role.CHANNEL && headings.column(Role.CELL).isEmpty() ? Role.CELL : role);
  }

  /** A setting for a role answers for the columns that are named for that role, and no others. */
  private boolean isSettled(int column) {
    ColumnNames given = headings.given();
    return claimOf(column)
        .filter(
            role ->
                switch (role) {
                  case CHANNEL -> reading.settings().unitsByChannel().isPresent();
                  case STIMULUS -> given.rulesOut(role);
                  case CELL ->
                      (given.rulesOut(role) ? reading.columns() : given).of(role).isPresent();
                  default -> given.of(role).isPresent();
                })
        .isPresent();
  }

  private InputException refusal(OtherColumns others, int column) {
    Optional<List<Integer>> within = others.difference(column, others.trains());
    List<Integer> rows = within.or(() -> others.difference(column, others.cells())).orElseThrow();
    return reading.refusal(
        (within.isPresent() ? "would have spikes added up" : "would have trials taken for repeats")
            + " that differ in their "
            + table.header().get(column)
            + " ("
            + table.text(rows.get(0), column)
            + " and "
            + table.text(rows.get(1), column)
            + ")"
            + headings.columns(Role.CELL).stream()
                .map(cell -> ", as in the cell " + table.text(rows.get(0), cell))
                .findFirst()
                .orElse("")
            + ". "
            + advice(column, within.isPresent()));
  }

  /** Only its name, or the lack of any column of cells, is reason to offer a column in a role. */
  private String advice(int column, boolean withinTrains) {
    if (claimOf(column).equals(Optional.of(Role.CHANNEL))) {
      return "Add "
          + reading.offer("units-by-channel", true)
          + " if these are different cells, or false if they are one; with true, remove any column"
          + " that only says where a spike peaked.";
    }
    Optional<Role> likely =
        withinTrains && headings.suggestsRepeats(column)
            ? Optional.of(Role.REPEAT)
            : claimOf(column).or(() -> headings.likelyRole(column));
    Role role =
        Stream.concat(
                likely.stream(),
                Stream.of(Role.CELL, Role.REPEAT)
                    .filter(own -> withinTrains && headings.column(own).isEmpty()))
            .findFirst()
            .orElse(Role.STIMULUS);
    // Cells have one column of ids, but repeats may be numbered anew within another column.
    List<Integer> columns = new ArrayList<>(role == Role.CELL ? List.of() : headings.columns(role));
    columns.add(role == Role.REPEAT ? 0 : columns.size(), column);
    ColumnNames used =
        reading.columns().with(role, columns.stream().map(headings::reference).toList());
    ColumnNames ignored = reading.columns().and(Role.IGNORE, headings.reference(column));
    boolean plausible = likely.isPresent() || role == Role.CELL;
    String use =
        "If it tells apart each "
            + Values.format(role)
            + ", add "
            + Reading.option("columns", used)
            + "; a column can name the cell, channel, repeat or stimulus.";
    String ignore = "If it makes no difference, add " + Reading.option("columns", ignored) + ".";
    if (role == Role.REPEAT && headings.isIndex(column)) {
      return "If tables of trials were joined, give each a column called trial. "
          + use
          + " "
          + ignore;
    }
    reading.offer("columns", plausible ? used : ignored);
    return plausible ? use + " " + ignore : ignore + " " + use;
  }
}
