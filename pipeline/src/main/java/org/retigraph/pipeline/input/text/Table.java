package org.retigraph.pipeline.input.text;

import java.util.List;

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
}
