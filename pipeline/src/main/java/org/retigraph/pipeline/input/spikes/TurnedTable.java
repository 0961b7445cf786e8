package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.text.Table;

/** A view of a table whose rows are the columns. They are called by their numbers from 1. */
record TurnedTable(Table whole, List<String> header) implements Table {
  TurnedTable(Table whole) {
    this(whole, IntStream.rangeClosed(1, whole.rowCount()).mapToObj(Integer::toString).toList());
  }

  @Override
  public int rowCount() {
    return whole.header().size();
  }

  @Override
  public String text(int row, int column) {
    return whole.text(/* row= */ column, /* column= */ row);
  }

  @Override
  public boolean isBlank(int row, int column) {
    return whole.isBlank(/* row= */ column, /* column= */ row);
  }

  @Override
  public double number(int row, int column) {
    return whole.number(/* row= */ column, /* column= */ row);
  }

  @Override
  public String place(int row) {
    return "column " + (row + 1);
  }
}
