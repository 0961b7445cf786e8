package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Accounts for the columns that a reading of spikes leaves over, in a table or in the arrays beside
 * a list. One that may tell apart the spikes that would be added up stops the reading.
 */
record OtherColumns(Reading reading, Table table, Headings headings) {
  private static final List<Role> DIVIDING = List.of(Role.CELL, Role.REPEAT, Role.STIMULUS);

  /** So many rows show what kind of values a column has. */
  private static final int SAMPLE = 100_000;

  /** Fractions may be contrasts or directions, but not if there are more than these. */
  private static final int MOST_LEVELS = 32;

  private static final Pattern ID = Pattern.compile("-1|\\d+(\\.0*)?|.*[\\p{L}&&[^eE]].*");

  /** Of one list that is to be read as one cell. */
  static void besideOneCell(Reading reading, Table table, ColumnNames given) {
    Headings headings = reading.headings(table.header(), given);
    double[] times = table.numbers(headings.column(Role.TIME).orElseThrow());
    // Values that come up again and again are counts, and no cells' times.
    if (!IdColumn.recur(Arrays.stream(times).limit(SAMPLE).boxed().toList())) {
      new OtherColumns(reading, table, headings).account(role -> new int[table.rowCount()]);
    }
  }

  /** The columns that have no role. */
  IntStream all() {
    Set<Integer> used = new HashSet<>(reading.byChannel() ? headings.sites() : List.of());
    Arrays.stream(Role.values()).forEach(role -> headings.column(role).ifPresent(used::add));
    return table.columns().filter(column -> !used.contains(column));
  }

  /**
   * Refuses the first column that could have a role, and names the others in a note.
   *
   * @param ids for a role, the number of each row's id
   */
  void account(Function<Role, int[]> ids) {
    List<Integer> unused = all().boxed().toList();
    for (int column : unused) {
      Optional<Role> claim = headings.claimOf(column);
      if (headings.isMeasure(column)) {
        continue;
      }
      if (claim.isPresent()) {
        byName(column, claim.get(), ids);
      } else if (!reading.columns().columns().containsValue("none")) {
        DIVIDING.stream()
            .filter(role -> headings.column(role).isEmpty())
            .findFirst()
            .ifPresent(role -> byValues(column, role, ids));
      }
    }
    if (!unused.isEmpty()) {
      List<String> names = unused.stream().map(table.header()::get).toList();
      reading.note("has columns that were not used: " + PaddingCheck.some(names) + ".");
    }
  }

  /** A column that is named for a role must agree with the one that has it, or be ruled out. */
  private void byName(int column, Role claim, Function<Role, int[]> ids) {
    Role role = claim == Role.CHANNEL && headings.column(Role.CELL).isEmpty() ? Role.CELL : claim;
    boolean settled =
        role == Role.CHANNEL
            ? reading.settings().unitsByChannel().isPresent()
            : headings.given().of(role).isPresent();
    if (!settled) {
      List<Role> within =
          role == Role.CHANNEL || role == Role.CELL
              ? List.of(Role.CELL)
              : List.of(Role.REPEAT, Role.STIMULUS);
      requireUndivided(column, role, groups(within, ids));
    }
  }

  /**
   * Any other column may hold ids if its values recur within a train, unless each has a stretch of
   * the clock to itself, as the blocks of a session have.
   */
  private void byValues(int column, Role role, Function<Role, int[]> ids) {
    List<String> sample =
        table.texts(column).limit(SAMPLE).filter(text -> !text.isEmpty()).toList();
    if (!IdColumn.recur(sample)
        || sample.stream().distinct().filter(ID.asMatchPredicate().negate()).count()
            > MOST_LEVELS) {
      return;
    }
    long[] trains = groups(DIVIDING, ids);
    Set<String> seen = new HashSet<>();
    boolean countsSpikes =
        IntStream.range(0, Math.min(SAMPLE, trains.length))
            .allMatch(row -> seen.add(trains[row] + " " + table.text(row, column)));
    if (!countsSpikes && overlap(column)) {
      requireUndivided(column, role, trains);
    }
  }

  private boolean overlap(int column) {
    int time = headings.column(Role.TIME).orElseThrow();
    Map<String, DoubleSummaryStatistics> spans = new HashMap<>();
    for (int row = 0; row < table.rowCount(); row++) {
      if (!table.isBlank(row, time) && !table.isBlank(row, column)) {
        spans
            .computeIfAbsent(table.text(row, column), value -> new DoubleSummaryStatistics())
            .accept(table.number(row, time));
      }
    }
    List<DoubleSummaryStatistics> sorted =
        spans.values().stream()
            .sorted(Comparator.comparingDouble(DoubleSummaryStatistics::getMin))
            .toList();
    return IntStream.range(1, sorted.size())
        .anyMatch(k -> sorted.get(k).getMin() < sorted.get(k - 1).getMax());
  }

  /** A number for each row, which is equal where its ids in all the roles are. */
  private long[] groups(List<Role> roles, Function<Role, int[]> ids) {
    long[] groups = new long[table.rowCount()];
    for (Role role : roles) {
      int[] own = ids.apply(role);
      long count = Arrays.stream(own).max().orElse(0) + 1L;
      Arrays.setAll(groups, row -> groups[row] * count + own[row]);
    }
    return groups;
  }

  private void requireUndivided(int column, Role role, long[] groups) {
    Map<Long, String> first = new HashMap<>();
    for (int row = 0; row < groups.length; row++) {
      String here = table.text(row, column);
      String before = table.isBlank(row, column) ? null : first.putIfAbsent(groups[row], here);
      if (before != null && !here.equals(before) && !Ids.key(here).equals(Ids.key(before))) {
        OptionalInt cell = headings.column(Role.CELL);
        throw reading.refusal(
            "would have spikes added up that differ in their "
                + table.header().get(column)
                + " ("
                + before
                + " and "
                + here
                + ")"
                + (cell.isPresent() ? ", as in the cell " + table.text(row, cell.getAsInt()) : "")
                + ". "
                + advice(column, role));
      }
    }
  }

  private String advice(int column, Role role) {
    if (role == Role.CHANNEL) {
      return "Add "
          + reading.offer("units-by-channel", true)
          + " if these are different cells, or false if they are one; with true, remove any column"
          + " that only says where a spike peaked.";
    }
    OptionalInt present = headings.column(role);
    String kept = present.isPresent() ? headings.reference(present.getAsInt()) : "none";
    return "If it names each "
        + Values.format(role)
        + ", add "
        + reading.offer("columns", reading.columns().with(role, headings.reference(column)))
        + "; a column can name the cell, channel, repeat or stimulus. If it makes no difference,"
        + " add "
        + Reading.option("columns", reading.columns().with(role, kept))
        + ".";
  }
}
