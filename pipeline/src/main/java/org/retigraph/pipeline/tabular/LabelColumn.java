package org.retigraph.pipeline.tabular;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.text.TextTable;

/**
 * A table's labels.
 *
 * @param values 1 or 0 for each row
 * @param meaning says which value counts as +1
 */
record LabelColumn(double[] values, String meaning) {
  /** Of two numbers the larger is +1, and of two names the later in the alphabet. */
  static LabelColumn read(TextTable table, int column, Path file) {
    List<String> texts =
        IntStream.range(0, table.rowCount())
            .mapToObj(row -> table.text(row, column).toLowerCase(Locale.ROOT))
            .toList();
    if (texts.contains("")) {
      throw new InputException(
          file
              + " has no label on line "
              + table.line(texts.indexOf(""))
              + ". Fill it in, or remove the row.");
    }
    boolean numeric = texts.stream().allMatch(text -> text.matches("[-+]?[\\d.,]+(e[-+]?\\d+)?"));
    if (!numeric) {
      return twoOf(texts, texts, table, file);
    }
    // Adding 0 makes -0 equal to 0.
    return twoOf(
        IntStream.range(0, texts.size()).mapToObj(row -> table.number(row, column) + 0.0).toList(),
        texts,
        table,
        file);
  }

  private static <T extends Comparable<T>> LabelColumn twoOf(
      List<T> values, List<String> texts, TextTable table, Path file) {
    List<T> distinct = values.stream().distinct().limit(3).toList();
    if (distinct.size() < 2) {
      throw new InputException(
          "Every row of "
              + file
              + " has the same label, so there is nothing to learn. Give rows of both classes.");
    }
    if (distinct.size() > 2) {
      int row = values.indexOf(distinct.get(2));
      throw new InputException(
          file
              + " has a third label, '"
              + texts.get(row)
              + "', on line "
              + table.line(row)
              + ". Keep the rows of two classes.");
    }
    T positive = Collections.max(distinct);
    return new LabelColumn(
        values.stream().mapToDouble(value -> value.equals(positive) ? 1 : 0).toArray(),
        "label=" + texts.get(values.indexOf(positive)));
  }
}
