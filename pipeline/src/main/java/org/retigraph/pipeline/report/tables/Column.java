package org.retigraph.pipeline.report.tables;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One column of a table that people read.
 *
 * @param values what its texts stand for before rounding, by which it is sorted; none if it has
 *     only words
 */
public record Column(String heading, List<String> texts, List<Double> values) {
  /** Stands where there is no value. */
  static final String NONE = "-";

  static Column words(String heading, Stream<String> texts) {
    return new Column(heading, texts.toList(), List.of());
  }

  /** A value is missing if it is not finite. */
  static Column numbers(String heading, DoubleStream numbers, DoubleFunction<String> format) {
    List<Double> values = numbers.boxed().toList();
    return new Column(
        heading,
        values.stream().map(own -> Double.isFinite(own) ? format.apply(own) : NONE).toList(),
        values);
  }

  /** From rows of text, of which the first is the header. */
  public static List<Column> of(List<List<String>> rows) {
    return IntStream.range(0, rows.get(0).size())
        .mapToObj(c -> words(rows.get(0).get(c), rows.stream().skip(1).map(row -> row.get(c))))
        .toList();
  }

  /** The inverse of {@link #of}. */
  public static List<List<String>> rows(List<Column> columns) {
    return Stream.concat(
            Stream.of(columns.stream().map(Column::heading).toList()),
            IntStream.range(0, columns.get(0).texts.size())
                .mapToObj(k -> columns.stream().map(own -> own.texts.get(k)).toList()))
        .toList();
  }

  boolean blank() {
    return texts.stream().allMatch(NONE::equals);
  }
}
