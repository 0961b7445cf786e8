package org.retigraph.pipeline.input.text;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Named columns of equal length, from text or from arrays. Rows and columns count from 0. */
public interface Table {
  /** The columns' names, stripped, in their own letter case. */
  List<String> header();

  int rowCount();

  /** A cell, stripped and unquoted; empty if it holds nothing. */
  String text(int row, int column);

  /**
   * A cell's finite value.
   *
   * @throws InputException naming the place and the value, if it has none
   */
  double number(int row, int column);

  /** Where people find a row, such as "line 7". */
  String place(int row);

  default boolean isBlank(int row, int column) {
    return text(row, column).isEmpty();
  }

  /** A column's values, with NaN for its empty cells. */
  default double[] numbers(int column) {
    return IntStream.range(0, rowCount())
        .mapToDouble(row -> isBlank(row, column) ? Double.NaN : number(row, column))
        .toArray();
  }

  default Stream<String> texts(int column) {
    return IntStream.range(0, rowCount()).mapToObj(row -> text(row, column));
  }

  /** The positions of its columns. */
  default IntStream columns() {
    return IntStream.range(0, header().size());
  }

  /** The names of columns that have none: their numbers from 1. */
  static List<String> numbered(int columns) {
    return IntStream.rangeClosed(1, columns).mapToObj(Integer::toString).toList();
  }
}
