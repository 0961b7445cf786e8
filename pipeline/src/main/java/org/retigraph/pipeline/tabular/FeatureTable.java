package org.retigraph.pipeline.tabular;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Vectors;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;

/**
 * A plain table: an optional {@code label} column, an optional {@code time} column, and features.
 */
public record FeatureTable(Path file, TextTable table) {
  public static FeatureTable read(Path file) {
    TextTable table = TextTable.read(file);
    if (table.rowCount() == 0) {
      throw new InputException(file + " has a header but no rows. Add some.");
    }
    return new FeatureTable(file, table);
  }

  public List<String> featureNames() {
    List<String> names =
        IntStream.range(0, table.header().size())
            .filter(
                c ->
                    Stream.of("label", "time")
                        .map(table::column)
                        .noneMatch(OptionalInt.of(c)::equals))
            .mapToObj(table.header()::get)
            .toList();
    if (names.isEmpty() || names.contains("")) {
      throw new InputException(
          file + " has no features, or a column without a name. Name each column in the header.");
    }
    return names;
  }

  /** A model would learn when rows occurred, which says nothing about new ones. */
  void noteTimeAmongFeatures(RunLog log) {
    featureNames().stream()
        .filter(name -> name.matches("(?i)frames?|index|t|row"))
        .forEach(
            name ->
                log.note(
                    "The column '"
                        + name
                        + "' was used as a feature. If it says when a row occurred, call it"
                        + " time."));
  }

  public boolean timed() {
    return table.column("time").isPresent();
  }

  /** The named columns, in that order. Without a time column, a row's time is its number. */
  public Nodes nodes(List<String> names) {
    int[] columns =
        names.stream()
            .mapToInt(name -> table.column(name).orElseThrow(() -> lacks(name, names)))
            .toArray();
    DMatrixRMaj values = new DMatrixRMaj(table.rowCount(), columns.length);
    for (int row = 0; row < values.numRows; row++) {
      for (int c = 0; c < columns.length; c++) {
        values.set(row, c, table.number(row, columns[c]));
      }
    }
    OptionalInt time = table.column("time");
    return new Nodes(
        Vectors.of(values),
        IntStream.range(0, values.numRows)
            .mapToDouble(row -> time.isPresent() ? table.number(row, time.getAsInt()) : row)
            .toArray());
  }

  private InputException lacks(String name, List<String> wanted) {
    return new InputException(
        file
            + " has no column '"
            + name
            + "'; it has "
            + featureNames().size()
            + " features, and the model reads "
            + wanted.size()
            + ". Give the columns that it was trained on.");
  }

  private static int column(TextTable table, String name, String refusal) {
    return table.column(name).orElseThrow(() -> new InputException(refusal));
  }

  LabelColumn labels() {
    String refusal = file + " has no column called 'label'. Give the column of classes that name.";
    return LabelColumn.read(table, column(table, "label", refusal), file);
  }

  /** The rows that transforms which reach this far back have a result for. */
  public int[] usableRows(Nodes nodes, int reach) {
    double[] times = nodes.times();
    if (reach > 0
        && (reach >= times.length
            || IntStream.range(1, times.length).anyMatch(row -> times[row] <= times[row - 1]))) {
      throw new InputException(
          "The model and its transforms look "
              + reach
              + " rows back, so "
              + file
              + " must have more rows than that, in order of time. Sort it, or leave out the"
              + " transforms that look back.");
    }
    return IntStream.range(reach, times.length).toArray();
  }

  /** Reads a graph over this table's rows from the columns {@code i} and {@code j} of another. */
  Edges edges(Path edgeFile) {
    TextTable pairs = TextTable.read(edgeFile);
    int from = column(pairs, "i", edgeFile + " has no column 'i'. Begin it with the header i,j.");
    int to = column(pairs, "j", edgeFile + " has no column 'j'. Begin it with the header i,j.");
    Edges.Builder edges = new Edges.Builder();
    for (int row = 0; row < pairs.rowCount(); row++) {
      double i = pairs.number(row, from);
      double j = pairs.number(row, to);
      if (i != (int) i
          || j != (int) j
          || Math.min(i, j) < 0
          || Math.max(i, j) >= table.rowCount()) {
        throw new InputException(
            "Line "
                + pairs.line(row)
                + " of "
                + edgeFile
                + " names a row that "
                + file
                + " does not have. Number the rows from 0 to "
                + (table.rowCount() - 1)
                + ".");
      }
      if (i != j) {
        edges.add((int) i, (int) j);
      }
    }
    return edges.build();
  }
}
