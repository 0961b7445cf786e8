package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;

/**
 * Accounts for the columns that a reading leaves over, in a table of spikes or of trials, or in the
 * arrays beside a list. A reading adds up the rows of a train, and takes a cell's trains for
 * repeats. A column is suspect if it may tell apart either. A table of trials is like one cell with
 * a row in each train.
 *
 * @param unused the columns that have no role
 * @param cells a number for each row, equal where the cell and the stimulus are
 * @param trains equal where the repeat is too, and in the order of a cell's repeats
 * @param trials whether each row is a trial, so that an empty value says something too
 */
record OtherColumns(
    Table table,
    Headings headings,
    List<Integer> unused,
    long[] cells,
    long[] trains,
    boolean trials) {
  /** So many rows show what kind of values a column has. */
  private static final int SAMPLE = 100_000;

  /** Numbers may be contrasts or directions, but not if there are more than these. */
  private static final int MOST_LEVELS = 32;

  private static final Predicate<String> WORD = Pattern.compile("[\\p{L}&&[^eE]]").asPredicate();
  private static final Predicate<String> WHOLE =
      Pattern.compile("-1|\\d+(\\.0*)?").asMatchPredicate();

  static final Predicate<String> NUMBER =
      Pattern.compile("[-+]?\\d*[.,]?\\d+([eE][-+]?\\d+)?").asMatchPredicate();

  static OtherColumns ofTrials(Table table, Headings headings, IntPredicate used) {
    return new OtherColumns(
        table,
        headings,
        table.columns().filter(used.negate()).boxed().toList(),
        new long[table.rowCount()],
        LongStream.range(0, table.rowCount()).toArray(),
        true);
  }

  /** Of a row for each spike, with the numbers of each row's cell, stimulus and repeat. */
  static OtherColumns ofSpikes(
      Table table, Headings headings, List<Integer> unused, int[] cell, int[] shown, int[] repeat) {
    long[] cells = divided(Arrays.stream(cell).asLongStream().toArray(), shown);
    return new OtherColumns(table, headings, unused, cells, divided(cells, repeat), false);
  }

  private static long[] divided(long[] groups, int[] ids) {
    long count = Arrays.stream(ids).max().orElse(0) + 1L;
    return IntStream.range(0, ids.length)
        .mapToLong(row -> groups[row] * count + ids[row])
        .toArray();
  }

  /** Whether some values have digits, and each is above the last. */
  static boolean rise(List<String> values) {
    return neverFall(values) && values.stream().distinct().count() == values.size();
  }

  private static boolean neverFall(List<String> values) {
    return values.stream().allMatch(TrainNames::isNumbered) && Ids.sorted(values).equals(values);
  }

  /**
   * The columns that may tell apart what would be pooled. Those whose names say so come first.
   *
   * @param settled the columns that need no look, besides those that are to be ignored
   */
  List<Integer> suspects(IntPredicate settled) {
    List<Integer> ignored = headings.columns(Role.IGNORE);
    List<String> series = TrainNames.longestSeries(names(unused));
    boolean restarts = !trials && !unused.isEmpty() && timesStepBack();
    return unused.stream()
        .filter(column -> !ignored.contains(column) && !settled.test(column))
        .filter(column -> isSuspect(column, headings.isMeasure(column, series), restarts))
        .sorted(Comparator.comparing(column -> headings.likelyRole(column).isEmpty()))
        .toList();
  }

  /** Names the columns in a note, and in the opening lines unless they have one id throughout. */
  void note(RunLog log) {
    if (!unused.isEmpty()) {
      String all = Listed.some(names(unused));
      log.note(headings.source() + " has columns that were not used: " + all + ".");
    }
    long[] together = new long[table.rowCount()];
    List<Integer> lost =
        unused.stream()
            .filter(own -> headings.claimOf(own).isEmpty() || difference(own, together).isPresent())
            .toList();
    if (!lost.isEmpty()) {
      log.leftOut(
          "the "
              + Listed.ids("column", names(lost))
              + " in the table of "
              + (trials ? "trials" : "spikes"));
    }
  }

  private List<String> names(List<Integer> columns) {
    return columns.stream().map(table.header()::get).toList();
  }

  /**
   * Judges one column.
   *
   * @param measure whether its name is that of something measured
   * @param restarts whether the times step back within some train
   */
  private boolean isSuspect(int column, boolean measure, boolean restarts) {
    // The first test spares the loading of long arrays of amplitudes.
    if ((measure && !restarts && Arrays.equals(cells, trains))
        || difference(column, cells).isEmpty()) {
      return false;
    }
    Optional<Role> claim = headings.claimOf(column).filter(role -> !measure);
    if (difference(column, trains).isPresent()) {
      return claim.isPresent() || dividesTrains(column, measure, restarts);
    }
    return claim.filter(role -> role != Role.REPEAT).isPresent() || isCondition(column, measure);
  }

  /** Two rows of one group that differ in a column. */
  Optional<List<Integer>> difference(int column, long[] groups) {
    Map<Long, Integer> first = new HashMap<>();
    for (int row = 0; row < groups.length; row++) {
      Integer before = has(row, column) ? first.putIfAbsent(groups[row], row) : null;
      if (before != null && !areAlike(table.text(before, column), table.text(row, column))) {
        return Optional.of(List.of(before, row));
      }
    }
    return Optional.empty();
  }

  private static boolean areAlike(String one, String other) {
    return one.equals(other) || Ids.key(one).equals(Ids.key(other));
  }

  private boolean has(int row, int column) {
    return trials || !table.isBlank(row, column);
  }

  /**
   * A column with one value in each trial says what was shown, unless its name and its values agree
   * that it only numbers the trials, times them or remarks on them.
   */
  private boolean isCondition(int column, boolean measure) {
    Collection<List<String>> byCell = valuesOfTrains(column);
    Predicate<Predicate<List<String>>> always =
        test ->
            byCell.stream()
                .map(own -> own.stream().filter(text -> !text.isEmpty()).toList())
                .allMatch(test);
    boolean restartable = headings.claimOf(column).isPresent();
    List<String> all = byCell.stream().flatMap(List::stream).toList();
    // Where a train has one spike, whatever is said of that spike is said of its trial.
    boolean shared = 2 * all.size() <= table.rowCount();
    return switch (headings.remarkOf(column)) {
      case PAUSE -> false;
      case COMMENT -> !all.contains("") && byCell.stream().anyMatch(IdColumn::recur);
      case COUNT -> !always.test(OtherColumns::rise);
      case CLOCK_WORD ->
          !always.test(own -> rise(own) && (areConsecutive(own) || own.stream().noneMatch(NUMBER)));
      case PERIOD -> !always.test(own -> neverFall(own) || (restartable && areConsecutive(own)));
      case NONE ->
          trials
              || headings.likelyRole(column).isPresent()
              || (measure ? shared && IdColumn.recur(all) : shared || IdColumn.recur(all));
    };
  }

  static boolean areConsecutive(List<String> values) {
    List<String> ids = Ids.sorted(values.stream().map(Ids::written).distinct().toList());
    return ids.stream().allMatch(WHOLE) && !new IdColumn(ids, new int[0]).skipsNumbers();
  }

  /** For each cell, the value in each of its repeats. */
  private Collection<List<String>> valuesOfTrains(int column) {
    Map<Long, Integer> first = new TreeMap<>();
    IntStream.range(0, trains.length)
        .filter(row -> has(row, column))
        .forEach(row -> first.putIfAbsent(trains[row], row));
    return first.values().stream()
        .collect(
            Collectors.groupingBy(
                row -> cells[row],
                Collectors.mapping(
                    row -> table.isBlank(row, column) ? "" : table.text(row, column),
                    Collectors.toList())))
        .values();
  }

  /**
   * Values that recur within a train may be ids, unless each has a stretch of the clock to itself,
   * as the blocks of a session have. A measure may only if it comes in blocks of rows, and the
   * times start anew. An index starts anew with the times where tables of trials were joined.
   */
  private boolean dividesTrains(int column, boolean measure, boolean restarts) {
    List<String> sample =
        table.texts(column).limit(SAMPLE).filter(text -> !text.isEmpty()).toList();
    long changes =
        IntStream.range(1, sample.size())
            .filter(k -> !sample.get(k).equals(sample.get(k - 1)))
            .count();
    boolean blocks = restarts && 2 * changes < sample.size();
    boolean repeats = headings.suggestsRepeats(column) || (restarts && headings.isIndex(column));
    boolean named =
        headings.likelyRole(column).isPresent()
            || (headings.suggestsRepeats(column) && headings.column(Role.REPEAT).isEmpty());
    // Cells and repeats may be many.
    Predicate<String> id =
        named || repeats || blocks || headings.column(Role.CELL).isEmpty() ? WORD.or(WHOLE) : WORD;
    return (blocks || !measure)
        && (repeats || IdColumn.recur(sample))
        && sample.stream().distinct().filter(id.negate()).count() <= MOST_LEVELS
        && overlap(column, named ? new long[trains.length] : trains);
  }

  private boolean timesStepBack() {
    int time = headings.column(Role.TIME).orElseThrow();
    Map<Long, Double> last = new HashMap<>();
    for (int row = 0; row < Math.min(SAMPLE, trains.length); row++) {
      Double before = has(row, time) ? last.put(trains[row], table.number(row, time)) : null;
      if (before != null && before > table.number(row, time)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the spikes of two values mingle in time, in some group of rows. */
  private boolean overlap(int column, long[] groups) {
    int time = headings.column(Role.TIME).orElseThrow();
    Map<Long, Map<String, DoubleSummaryStatistics>> spans = new HashMap<>();
    for (int row = 0; row < groups.length; row++) {
      if (has(row, time) && has(row, column)) {
        spans
            .computeIfAbsent(groups[row], group -> new HashMap<>())
            .computeIfAbsent(table.text(row, column), value -> new DoubleSummaryStatistics())
            .accept(table.number(row, time));
      }
    }
    for (Map<String, DoubleSummaryStatistics> group : spans.values()) {
      List<DoubleSummaryStatistics> sorted = new ArrayList<>(group.values());
      sorted.sort(Comparator.comparingDouble(DoubleSummaryStatistics::getMin));
      if (IntStream.range(1, sorted.size())
          .anyMatch(k -> sorted.get(k).getMin() < sorted.get(k - 1).getMax())) {
        return true;
      }
    }
    return false;
  }
}
