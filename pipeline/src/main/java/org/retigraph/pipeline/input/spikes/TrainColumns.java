package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.util.Listed;

/** A table with a train in each column, perhaps under their names and beside an index. */
record TrainColumns(Reading reading, Table table) {
  /** Of a table whose header is known to hold the names. */
  SpikeTimes named(int[] columns) {
    List<String> words =
        table
            .columns()
            .filter(column -> Arrays.binarySearch(columns, column) < 0)
            .mapToObj(table.header()::get)
            .toList();
    if (!words.isEmpty()) {
      reading.leftOut("columns of words", words);
      reading.note("has columns of words, which were left out: " + words.size() + ".");
    }
    return read(table, columns, table.header());
  }

  /**
   * Of a table without a header, whose first row may yet hold the names.
   *
   * @param words whether that row is known to hold names
   */
  SpikeTimes bare(boolean words) {
    int width = table.header().size();
    if (!reading.settings().header().orElseGet(() -> words || beginsWithNames())) {
      return read(table, table.columns().toArray(), SpikeTimes.positions(width));
    }
    return read(
        TableView.ofRows(table, IntStream.range(1, table.rowCount())),
        table.columns().toArray(),
        IntStream.range(0, width).mapToObj(column -> table.text(0, column)).toList());
  }

  /**
   * Numbers are names only beside the empty corner above an index. Otherwise they may be spikes.
   */
  private boolean beginsWithNames() {
    int width = table.header().size();
    if (table.rowCount() < 2 || width < 2) {
      return false;
    }
    if (table.isBlank(0, 0) && counts(table.numbers(0), 1)) {
      return true;
    }
    Table turned = TableView.transposed(table);
    double[] first = turned.numbers(0);
    if (!GridLayouts.areWhole(first) || Arrays.stream(first).distinct().count() < width) {
      return false;
    }
    double[] second = turned.numbers(1);
    if ((SpikeTimes.stepBack(first).isEmpty() && (width > 2 || first[1] == first[0] + 1))
        || IntStream.range(0, width)
            .anyMatch(k -> second[k] % 1 > 0 || (second[k] > 0 && second[k] < first[k]))) {
      reading.offer("header", true);
      throw reading.refusal(
          "has trains that begin with "
              + Listed.some(Arrays.stream(first).mapToObj(SpikeTimes::plain).toList())
              + ", which may be their names. Add --set spikes.header=true if they are, or"
              + " spikes.header=false if they are spikes.");
    }
    return false;
  }

  /** Whether the values from some place on count up from 0 or 1. */
  static boolean counts(double[] values, int from) {
    return values.length > from
        && (values[from] == 0 || values[from] == 1)
        && IntStream.range(from + 1, values.length).allMatch(i -> values[i] == values[i - 1] + 1);
  }

  private SpikeTimes read(Table body, int[] columns, List<String> names) {
    int first = isIndex(body, columns, names.get(columns[0])) ? 1 : 0;
    List<Integer> trains = Arrays.stream(columns).skip(first).boxed().toList();
    // Axes already say that each column is a train.
    if (reading.axes().isEmpty() || reading.settings().lists().isPresent()) {
      trains = new TrainNames(reading).chosen(trains, names::get);
    }
    return new TimeLists(reading)
        .ofLists(trains, names::get, column -> TimeLists.upToLast(body.numbers(column)));
  }

  private boolean isIndex(Table body, int[] columns, String name) {
    if (columns.length < 2 || !counts(body.numbers(columns[0]), 0)) {
      return false;
    }
    if (name.isEmpty() || name.equalsIgnoreCase("index")) {
      return true;
    }
    boolean index =
        body.rowCount() >= GridLayouts.FEWEST_COUNTED && reading.settings().lists().isEmpty();
    if (index) {
      reading.leftOut("index", List.of(name));
      reading.note(
          "has a first list that only counts up, and was left out as an index. If it is a cell, add"
              + " --set 'spikes.lists=*'.");
    }
    return index;
  }
}
