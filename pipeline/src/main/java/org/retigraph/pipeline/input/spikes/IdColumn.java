package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * A table's column of cells, repeats, channels or stimuli.
 *
 * @param ids the distinct ones, in order
 * @param ofRow for each row, the position of its id
 */
record IdColumn(List<String> ids, int[] ofRow) {
  private static final Pattern NO_ID =
      Pattern.compile(
          "(?i)|nan|[+-]?inf(inity)?|#?n/?a|#.*[!?]|(grand )?(totals?|sum|mean|average)\\b.*");

  /** Whether a text is empty, stands for a failed calculation, or heads a spreadsheet's sums. */
  static boolean isNoId(String text) {
    return NO_ID.matcher(text).matches();
  }

  /** Whether values come up again and again, as ids do and times do not. */
  static boolean recur(List<?> values) {
    return 2 * Set.copyOf(values).size() <= values.size();
  }

  /** Without a column, all rows have the id 0. */
  static IdColumn read(Table table, List<Integer> columns, Reading reading) {
    return columns.isEmpty()
        ? new IdColumn(List.of("0"), new int[table.rowCount()])
        : joined(
            columns,
            column -> read(table, column, IdColumn::isNoId, reading.source(), reading.log()));
  }

  /** Of the stimuli. A later column, such as a direction, may be empty for some. */
  static IdColumn ofStimuli(
      Table table, List<Integer> columns, Predicate<String> refused, Source source, RunLog log) {
    return joined(
        columns,
        column ->
            read(table, column, column == columns.get(0) ? refused : text -> false, source, log));
  }

  private static IdColumn joined(List<Integer> columns, IntFunction<IdColumn> read) {
    return columns.stream()
        .map(read::apply)
        .reduce((outer, own) -> own.within(outer))
        .orElseThrow();
  }

  /**
   * Reads a column, and takes spellings that plainly are one id for one.
   *
   * @param refused what cannot be an id
   */
  static IdColumn read(
      Table table, int column, Predicate<String> refused, Source source, RunLog log) {
    String heading = table.header().get(column);
    Map<String, String> firstSpellings = new HashMap<>();
    List<String> merged = new ArrayList<>();
    BiFunction<String, Integer, String> id =
        (text, row) -> {
          String found =
              source + ", " + table.place(row) + " has '" + text + "' in the column " + heading;
          if (refused.test(text)) {
            throw new InputException(found + ". Give an id, or remove the row.");
          }
          String first = firstSpellings.computeIfAbsent(Ids.looseKey(text), key -> text);
          if (!Ids.key(first).equals(Ids.key(text))) {
            throw new InputException(
                found
                    + ", and an earlier row has '"
                    + first
                    + "'. Spell them alike if they are the same, or else rename one.");
          }
          if (!first.equals(text)) {
            merged.add("'" + text + "' as '" + first + "'");
          }
          return Ids.written(first);
        };
    IdColumn read = of(table.rowCount(), row -> table.text(row, column), id);
    if (!merged.isEmpty()) {
      log.note(
          source
              + " has spellings in the column "
              + heading
              + " that were read as one id: "
              + Listed.some(merged)
              + ". If they are not the same, rename them.");
    }
    return read;
  }

  String idAt(int row) {
    return ids.get(ofRow[row]);
  }

  /** These ids as numbered anew within each of another column's, written {@code OUTER_OWN}. */
  IdColumn within(IdColumn outer) {
    return of(ofRow.length, row -> outer.idAt(row) + "_" + idAt(row), (text, row) -> text);
  }

  /** The rows of one stimulus, if this is a table's column of them. */
  Table rowsOf(String name, Table table, Source source) {
    // Joined ids may differ in a minus sign alone.
    int exact = ids.stream().map(Ids::key).toList().indexOf(Ids.key(name));
    int wanted =
        exact >= 0 ? exact : ids.stream().map(Ids::looseKey).toList().indexOf(Ids.looseKey(name));
    if (wanted < 0) {
      throw new InputException(
          source
              + " has no rows for the stimulus '"
              + name
              + "', only for "
              + Listed.some(ids)
              + ". Use one of these names.");
    }
    return TableView.ofRows(
        table, IntStream.range(0, ofRow.length).filter(row -> ofRow[row] == wanted));
  }

  /** The ids as the rows list them, if those go cell by cell in an order of their own. */
  List<String> listed(IdColumn repeats) {
    int[] steps =
        IntStream.range(1, ofRow.length)
            .filter(
                row -> ofRow[row] != ofRow[row - 1] && repeats.ofRow[row] <= repeats.ofRow[row - 1])
            .toArray();
    return steps.length < (long) ids.size() * repeats.ids.size()
            && Arrays.stream(steps).anyMatch(row -> ofRow[row] < ofRow[row - 1])
        ? Arrays.stream(ofRow).distinct().mapToObj(ids::get).toList()
        : ids;
  }

  boolean skipsNumbers() {
    return !ids.isEmpty()
        && ids.stream().allMatch(id -> id.matches("\\d{1,9}"))
        && Integer.parseInt(ids.get(ids.size() - 1)) - Integer.parseInt(ids.get(0)) >= ids.size();
  }

  /** Each distinct text is turned into an id once, at the first row that has it. */
  private static IdColumn of(
      int rows, IntFunction<String> textOfRow, BiFunction<String, Integer, String> id) {
    int[] ofRow = new int[rows];
    Map<String, Integer> seen = new HashMap<>();
    List<String> met = new ArrayList<>();
    for (int row = 0; row < ofRow.length; row++) {
      String text = textOfRow.apply(row);
      if (seen.putIfAbsent(text, met.size()) == null) {
        met.add(id.apply(text, row));
      }
      ofRow[row] = Objects.requireNonNull(seen.get(text));
    }
    List<String> ids = Ids.sorted(new HashSet<>(met));
    Map<String, Integer> positionOf = new HashMap<>();
    ids.forEach(each -> positionOf.put(each, positionOf.size()));
    int[] positions =
        met.stream().mapToInt(each -> Objects.requireNonNull(positionOf.get(each))).toArray();
    Arrays.setAll(ofRow, row -> positions[ofRow[row]]);
    return new IdColumn(ids, ofRow);
  }
}
