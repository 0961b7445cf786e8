package org.retigraph.pipeline.input.text;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;

/**
 * Text that holds only numbers, as MATLAB's {@code save -ascii} and {@code numpy.savetxt} write it.
 *
 * @param names the columns' names; empty if there is no header
 */
public record NumberGrid(int rows, int columns, List<String> names, Lookup numbers) {
  /** Parses a cell when it is wanted, so that a column of words does not spoil the others. */
  @FunctionalInterface
  public interface Lookup {
    double at(int row, int column);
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
    return new NumberGrid(table.rowCount(), table.header().size(), table.header(), table::number);
  }

  /** A file with one value on each line, in which a comma can only be a decimal mark. */
  public static double[] readLines(Path file) {
    NumberGrid grid = bare(new TextFile(file, TextFile.WHOLE_LINES), 1);
    return IntStream.range(0, grid.rows).mapToDouble(row -> grid.numbers.at(row, 0)).toArray();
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
    return new NumberGrid(
        cells.rows(),
        width,
        List.of(),
        (row, column) -> cells.number(row, column, text.path(), at -> Integer.toString(at + 1)));
  }
}
