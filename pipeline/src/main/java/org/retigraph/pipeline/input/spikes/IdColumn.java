package org.retigraph.pipeline.input.spikes;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.io.Source;

/**
 * A table's column of cells, repeats or channels.
 *
 * @param ids the distinct ones, in order
 * @param ofRow for each row, the position of its id
 */
record IdColumn(List<String> ids, int[] ofRow) {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?\\d{1,30}(\\.\\d{0,30})?([eE][+-]\\d\\d)?");
  private static final Pattern SUMMARY =
      Pattern.compile("(?i)(grand )?(totals?|sum|mean|average)\\b.*");

  /** Without a column, all rows have the id 0. */
  static IdColumn read(TextTable table, OptionalInt column, Source source) {
    return column.isEmpty()
        ? new IdColumn(List.of("0"), new int[table.rowCount()])
        : of(
            table.rowCount(),
            row -> table.text(row, column.getAsInt()),
            (text, row) -> id(text, row, column.getAsInt(), table, source));
  }

  String idAt(int row) {
    return ids.get(ofRow[row]);
  }

  /** These ids as numbered anew within each of another column's, written {@code OUTER_OWN}. */
  IdColumn within(IdColumn outer) {
    return of(ofRow.length, row -> outer.idAt(row) + "_" + idAt(row), (text, row) -> text);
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
    Comparator<String> order =
        met.stream().allMatch(NUMBER.asMatchPredicate())
            ? Comparator.<String, BigDecimal>comparing(BigDecimal::new)
                .thenComparing(Comparator.naturalOrder())
            : NumberedFiles.NATURAL_ORDER;
    List<String> ids = met.stream().distinct().sorted(order).toList();
    int[] positions =
        met.stream().mapToInt(each -> Collections.binarySearch(ids, each, order)).toArray();
    Arrays.setAll(ofRow, row -> positions[ofRow[row]]);
    return new IdColumn(ids, ofRow);
  }

  /** 7, 7.0 and 7.0e+00 are one id, but 3.1 and 3.10 may be two units of one electrode. */
  private static String id(String text, int row, int column, TextTable table, Source source) {
    if (text.isEmpty() || SUMMARY.matcher(text).matches()) {
      throw new InputException(
          source
              + ", line "
              + table.line(row)
              + " has '"
              + text
              + "' in the column "
              + table.header().get(column)
              + ". Give an id, or remove the row.");
    }
    String dotted = text.replace(',', '.');
    if (!NUMBER.matcher(dotted).matches()) {
      return text;
    }
    BigDecimal number = new BigDecimal(dotted).stripTrailingZeros();
    return number.scale() <= 0 ? number.toPlainString() : text;
  }
}
