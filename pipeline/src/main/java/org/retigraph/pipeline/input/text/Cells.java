package org.retigraph.pipeline.input.text;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import org.retigraph.extractors.InputException;

/** The cells of equally long rows, packed into one text: millions of strings would not fit. */
final class Cells {
  private static final int MOST_CELLS = 1 << 30;

  private final int width;
  private final Decimals decimals;
  private final StringBuilder packed = new StringBuilder();
  private int[] ends = new int[64];
  private int[] lines = new int[64];
  private int rows;

  Cells(int width, char separator) {
    this.width = width;
    decimals = new Decimals(separator);
  }

  /** Adds the cells of a row, from one of them on. A short row is filled up with empty ones. */
  void add(Row row, int first) {
    lines = withRoom(lines, rows + 1);
    if ((rows + 1L) * width > MOST_CELLS) {
      throw new InputException(
          "A table has more than "
              + MOST_CELLS
              + " cells, with the empty ones. Save its numbers as .npy or HDF5.");
    }
    ends = withRoom(ends, (rows + 1) * width + 1);
    for (int column = 0; column < width; column++) {
      String cell = first + column < row.cells().size() ? row.cells().get(first + column) : "";
      decimals.observe(cell);
      ends[rows * width + column + 1] = packed.append(cell).length();
    }
    lines[rows++] = row.line();
  }

  private static int[] withRoom(int[] values, int length) {
    return length <= values.length ? values : Arrays.copyOf(values, length + length / 2);
  }

  int rows() {
    return rows;
  }

  int line(int row) {
    return lines[Objects.checkIndex(row, rows)];
  }

  String text(int row, int column) {
    int cell = Objects.checkIndex(row, rows) * width + Objects.checkIndex(column, width);
    return packed.substring(ends[cell], ends[cell + 1]);
  }

  double number(int row, int column, Path file, IntFunction<String> columnName) {
    try {
      return decimals.parse(text(row, column));
    } catch (NumberFormatException e) {
      throw new InputException(
          file
              + ", line "
              + line(row)
              + ", column "
              + columnName.apply(column)
              + ": "
              + e.getMessage(),
          e);
    }
  }
}
