package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.text.Table;

/**
 * Some rows of a table, or some of its columns as rows.
 *
 * @param turned whether its rows are the whole table's columns
 */
record TableView(Table whole, int[] rows, boolean turned, List<String> header) implements Table {
  static Table ofRows(Table whole, IntStream rows) {
    return new TableView(whole, rows.toArray(), false, whole.header());
  }

  static Table transposed(Table whole) {
    return new TableView(whole, whole.columns().toArray(), true, Table.numbered(whole.rowCount()));
  }

  @Override
  public int rowCount() {
    return rows.length;
  }

  @Override
  public String text(int row, int at) {
    return turned ? whole.text(at, rows[row]) : whole.text(rows[row], at);
  }

  @Override
  public boolean isBlank(int row, int at) {
    return turned ? whole.isBlank(at, rows[row]) : whole.isBlank(rows[row], at);
  }

  @Override
  public double number(int row, int at) {
    return turned ? whole.number(at, rows[row]) : whole.number(rows[row], at);
  }

  @Override
  public String place(int row) {
    return turned ? "column " + (rows[row] + 1) : whole.place(rows[row]);
  }
}
