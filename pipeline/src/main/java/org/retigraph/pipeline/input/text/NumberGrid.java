package org.retigraph.pipeline.input.text;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;

/**
 * Text that holds only numbers, as MATLAB's {@code save -ascii} and {@code numpy.savetxt} write it.
 */
public final class NumberGrid {
  private final Path file;
  private final Cells cells;
  private final int columns;
  private final List<String> names;

  private NumberGrid(Path file, Cells cells, int columns, List<String> names) {
    this.file = file;
    this.cells = cells;
    this.columns = columns;
    this.names = names;
  }

  public int rows() {
    return cells.rows();
  }

  public int columns() {
    return columns;
  }

  /** The columns' names; empty if there is no header. */
  public List<String> names() {
    return names;
  }

  /** Parses a cell when it is wanted, so that a column of words does not spoil the others. */
  public double number(int row, int column) {
    return cells.number(
        row, column, file, at -> names.isEmpty() ? Integer.toString(at + 1) : names.get(at));
  }

  /** The same, but NaN where the cell says that it has no value. */
  public double numberOrGap(int row, int column) {
    return Decimals.isMissing(cells.text(row, column)) ? Double.NaN : number(row, column);
  }

  /** A row's line in the file, counted from 1. */
  public int line(int row) {
    return cells.line(row);
  }

  public static NumberGrid read(Path file) {
    TextFile text = TextFile.of(file);
    int width = TextFile.usualWidth(text.sample());
    boolean named =
        Header.find(text)
            .filter(header -> header.skipped() + header.names().size() == width)
            .filter(header -> Header.areNames(header.names()))
            .isPresent();
    if (!named) {
      return bare(text, width);
    }
    TextTable table = TextTable.read(file);
    return new NumberGrid(file, table.cells(), table.header().size(), table.header());
  }

  /** A file with one value on each line, in which a comma can only be a decimal mark. */
  public static double[] readLines(Path file) {
    NumberGrid grid = bare(new TextFile(file, TextFile.WHOLE_LINES), 1);
    return IntStream.range(0, grid.rows()).mapToDouble(row -> grid.number(row, 0)).toArray();
  }

  private static NumberGrid bare(TextFile text, int width) {
    Cells cells = new Cells(width, text.separator());
    text.forEach(
        row -> {
          if (row.isComment() || (cells.rows() == 0 && row.width() != width && row.words() > 0)) {
            return;
          }
          if (row.width() != width) {
            throw text.ragged(row, width, "the other rows have");
          }
          cells.add(row, 0);
        });
    if (cells.rows() == 0) {
      throw new InputException(text.path() + " holds no numbers. Save or copy it again.");
    }
    return new NumberGrid(text.path(), cells, width, List.of());
  }
}
