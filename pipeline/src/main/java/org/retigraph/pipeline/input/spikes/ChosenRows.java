package org.retigraph.pipeline.input.spikes;

import java.util.List;
import org.retigraph.pipeline.input.text.Table;

/** A view of some rows of a table. */
record ChosenRows(Table whole, int[] rows) implements Table {
  @Override
  public List<String> header() {
    return whole.header();
  }

  @Override
  public int rowCount() {
    return rows.length;
  }

  @Override
  public String text(int row, int column) {
    return whole.text(rows[row], column);
  }

  @Override
  public boolean isBlank(int row, int column) {
    return whole.isBlank(rows[row], column);
  }

  @Override
  public double number(int row, int column) {
    return whole.number(rows[row], column);
  }

  @Override
  public String place(int row) {
    return whole.place(rows[row]);
  }
}
