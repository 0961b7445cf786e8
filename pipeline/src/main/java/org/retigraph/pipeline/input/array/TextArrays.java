package org.retigraph.pipeline.input.array;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.text.NumberGrid;

/** Numeric text as one array and, if it has a header, each of its columns under its name. */
final class TextArrays {
  /** A column that is no measurement would silently become a feature or a cell. */
  private static final Pattern BOOKKEEPING = Pattern.compile("(?i)time|frame|bin|index|label");

  private TextArrays() {}

  static List<Variable> variables(Path file) {
    NumberGrid grid = NumberGrid.read(file);
    int width = grid.columns();
    List<Variable> variables = new ArrayList<>();
    if (width == 1 || grid.names().stream().noneMatch(BOOKKEEPING.asMatchPredicate())) {
      variables.add(
          numbers(
              "",
              new int[] {grid.rows(), width},
              offset -> grid.numbers().at((int) (offset / width), (int) (offset % width))));
    }
    IntStream.range(0, grid.names().size())
        .filter(column -> !grid.names().get(column).isEmpty())
        .forEach(
            column ->
                variables.add(
                    numbers(
                        grid.names().get(column),
                        new int[] {grid.rows()},
                        row -> grid.numbers().at((int) row, column))));
    return variables;
  }

  private static Variable numbers(String name, int[] shape, LongToDoubleFunction element) {
    return Variable.Numbers.of(
        name, new LookupArray(shape, false, LookupArray.Type.OTHER, element));
  }
}
