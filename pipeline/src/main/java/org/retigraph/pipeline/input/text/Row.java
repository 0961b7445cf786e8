package org.retigraph.pipeline.input.text;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The stripped cells of one line that is not empty.
 *
 * @param line counted from 1
 */
record Row(int line, List<String> cells) {
  /** The number of cells up to the last that holds something. */
  int width() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  long numbers() {
    return cells.stream().filter(Decimals::isNumber).count();
  }

  long words() {
    return cells.stream().filter(cell -> !cell.isEmpty()).count() - numbers();
  }

  /** The columns in which it has words. NaN is none. */
  List<Integer> wordColumns() {
    return IntStream.range(0, width())
        .filter(column -> !cells.get(column).isEmpty() && !Decimals.isMissing(cells.get(column)))
        .filter(column -> !Decimals.isNumber(cells.get(column)))
        .boxed()
        .toList();
  }

  /** Whether it is a remark as NumPy or MATLAB write one; a spreadsheet's #N/A is not. */
  boolean isComment() {
    String first = cells.get(0);
    return (first.startsWith("#") || first.startsWith("%"))
        && (first.length() == 1 || first.charAt(1) == ' ');
  }
}
