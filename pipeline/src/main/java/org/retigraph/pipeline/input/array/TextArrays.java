package org.retigraph.pipeline.input.array;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.retigraph.pipeline.input.text.TextTable;

/** Numeric text as one array and, if it has a header, each of its columns under its name. */
final class TextArrays {
  /** A column that is no measurement would silently become a feature or a cell. */
  private static final Pattern BOOKKEEPING = Pattern.compile("(?i)time|frame|bin|index|label");

  private TextArrays() {}

  static List<Variable> variables(Path file) {
    TextTable grid = TextTable.ofNumbers(file);
    List<String> names = grid.hasHeader() ? grid.header() : List.of();
    int width = grid.header().size();
    List<Variable> variables = new ArrayList<>();
    if (width == 1 || names.stream().noneMatch(BOOKKEEPING.asMatchPredicate())) {
      variables.add(
          Variable.Numbers.of("", new Columns(grid, 0, new int[] {grid.rowCount(), width}, false)));
    }
    for (int column = 0; column < names.size(); column++) {
      if (!names.get(column).isEmpty()) {
        variables.add(
            Variable.Numbers.of(
                names.get(column), new Columns(grid, column, new int[] {grid.rowCount()}, false)));
      }
    }
    return variables;
  }

  /** One column, or all from the first on. */
  private record Columns(TextTable grid, int first, int[] lengths, boolean gaps)
      implements NumericArray {
    @Override
    public int[] shape() {
      return lengths.clone();
    }

    @Override
    public boolean conventional() {
      return true;
    }

    @Override
    public NumericArray withGaps() {
      return new Columns(grid, first, lengths, true);
    }

    @Override
    public double[] read(int axis, int from, int to) {
      int width = lengths.length == 1 ? 1 : lengths[1];
      return new LookupArray(
              lengths,
              false,
              LookupArray.Type.OTHER,
              offset -> {
                int row = (int) (offset / width);
                int column = first + (int) (offset % width);
                return gaps ? grid.numberOrGap(row, column) : grid.number(row, column);
              })
          .read(axis, from, to);
    }
  }
}
