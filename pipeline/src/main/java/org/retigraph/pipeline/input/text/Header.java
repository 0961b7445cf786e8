package org.retigraph.pipeline.input.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The row of a table that names its columns.
 *
 * @param skipped how many cells at the start of each row come before the named ones
 */
record Header(int line, List<String> names, int skipped) {
  /** What pandas calls an index that it once wrote without a name. */
  private static final Pattern INDEX = Pattern.compile("|Unnamed: 0");

  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)[+-]?(nan|inf|infinity)|#?n/?a|null|none|-+|#.*[!?]");
  private static final Pattern TIME_UNIT =
      Pattern.compile(
          "(?i)[(\\[]?([mnu\u00b5\u03bc]?(?:s|secs?)|\\p{L}*seconds|min|minutes|samples|ticks)[)\\]]?");
  private static final Pattern FRACTION = Pattern.compile("\\p{Nd}\\p{P}\\p{Nd}");

  int width() {
    return skipped + names.size();
  }

  /** Looks below any titles. Empty if numbers come before any row of names. */
  static Optional<Header> find(TextFile file) {
    List<Row> rows = file.sample();
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    int width = TextFile.usualWidth(rows);
    List<Row> above =
        withUnits(
            rows.stream()
                .takeWhile(row -> uncommented(row).words() > 0 || uncommented(row).width() < width)
                .toList(),
            Collections.max(rows, Comparator.comparingLong(Row::numbers)));
    Predicate<Row> wide =
        row -> row.width() >= width && row.words() + row.numbers() >= Math.min(2, width - 1);
    Predicate<Row> names = wide.and(row -> areNames(row.cells()));
    List<Row> run = above.stream().dropWhile(names.negate()).takeWhile(names).toList();
    if (!run.isEmpty()) {
      // A title can be as wide as the table; then the names are what stands right above numbers.
      boolean numbersFollow = rows.get(rows.size() - 1).numbers() > 0;
      return Optional.of(of(run.get(numbersFollow ? run.size() - 1 : 0)));
    }
    Optional<Row> narrow =
        above.stream().filter(row -> row.numbers() == 0 && row.width() > 0).reduce((a, b) -> b);
    if (narrow.isPresent() && namesRows(narrow.get(), rows, file.separator())) {
      Row row = narrow.get();
      return Optional.of(new Header(row.line(), row.cells().subList(0, row.width()), 1));
    }
    return above.stream().filter(wide).findFirst().or(() -> narrow).map(Header::of);
  }

  /**
   * Joins a row of units to the names above it, so that "time" over "ms" is "time (ms)". It is
   * known by a unit of time over a column of numbers.
   */
  private static List<Row> withUnits(List<Row> rows, Row values) {
    for (int k = 1; k < rows.size(); k++) {
      Row above = uncommented(rows.get(k - 1));
      // In a row as wide as the names, a lone # is the unit of an id.
      Row row = rows.get(k);
      Row units =
          row.cells().get(0).equals("#") && row.cells().size() == above.cells().size()
              ? row
              : uncommented(row);
      int[] timed =
          IntStream.range(0, Math.min(units.width(), values.width()))
              .filter(column -> TIME_UNIT.matcher(units.cells().get(column)).matches())
              .filter(column -> Decimals.isNumber(values.cells().get(column)))
              .toArray();
      if (timed.length > 0
          && above.numbers() + units.numbers() == 0
          && above.width() >= values.width()) {
        List<String> names = new ArrayList<>(above.cells());
        for (int column : timed) {
          String unit = TIME_UNIT.matcher(units.cells().get(column)).replaceFirst("$1");
          // The name may state the unit already.
          boolean stated = names.get(column).matches("(?i).*[^\\p{L}]" + unit + "[)\\]]?");
          names.set(column, names.get(column) + (stated ? "" : " (" + unit + ")"));
        }
        return List.of(new Row(units.line(), names));
      }
    }
    return rows.stream().map(Header::uncommented).toList();
  }

  /** The row right above the values, if it can name so many columns. */
  static Optional<Header> above(Row values, TextFile file, int width) {
    return withUnits(
            file.sample().stream().filter(row -> row.line() < values.line()).toList(), values)
        .stream()
        .reduce((above, below) -> below)
        .filter(row -> row.width() >= width && areNames(row.cells()))
        // Between spaces, the words of a title would pass for the names of silent columns.
        .filter(row -> file.separator() != ' ' || row.width() == width)
        .map(Header::of);
  }

  /** The first row that is laid out like the last. Those above it are titles. */
  static Row firstOfValues(TextFile file) {
    List<Row> rows = file.sample().stream().filter(row -> !row.isComment()).toList();
    for (int k = 0; k < rows.size(); k++) {
      if (rows.get(k).numbers() > 0
          && rows.get(k).wordColumns().equals(rows.get(rows.size() - 1).wordColumns())) {
        return rows.get(k > 0 && isSpoilt(rows.get(k - 1), rows.get(k)) ? k - 1 : k);
      }
    }
    return new Row(Integer.MAX_VALUE, List.of());
  }

  /** A first row with a bad value must be refused, and not left out as a title. */
  private static boolean isSpoilt(Row row, Row next) {
    return row.line() == next.line() - 1
        && row.width() > 1
        && !areNames(row.cells())
        && (row.width() == next.width() || row.numbers() >= row.words());
  }

  /**
   * R leaves out the heading of its row numbers. Between commas, the spare cell could also come
   * from a decimal comma, so it takes several rows that count from 1.
   */
  private static boolean namesRows(Row header, List<Row> rows, char separator) {
    List<Row> below = rows.stream().filter(row -> row.line() > header.line()).toList();
    return header.width() > 1
        && below.size() >= (separator == ',' ? 4 : 1)
        && IntStream.range(0, below.size())
            .allMatch(
                i ->
                    below.get(i).width() == header.width() + 1
                        && below.get(i).cells().get(0).equals(Integer.toString(i + 1)));
  }

  /** Whether cells can head columns. A spoilt first row of values must not pass for the header. */
  static boolean areNames(List<String> cells) {
    List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
    return filled.stream()
            .noneMatch(cell -> Decimals.isNumber(cell) || NO_VALUE.matcher(cell).matches())
        && (filled.size() != 1 || !FRACTION.matcher(filled.get(0)).find());
  }

  /** NumPy writes the names as a comment. */
  static Row uncommented(Row row) {
    if (!row.isComment()) {
      return row;
    }
    List<String> cells = new ArrayList<>(row.cells());
    String first = cells.remove(0).substring(1).strip();
    if (!first.isEmpty()) {
      cells.add(0, first);
    }
    return new Row(row.line(), cells);
  }

  static Header of(Row row) {
    int skipped = 0;
    while (skipped < row.width() - 1 && INDEX.matcher(row.cells().get(skipped)).matches()) {
      skipped++;
    }
    return new Header(row.line(), List.copyOf(row.cells().subList(skipped, row.width())), skipped);
  }
}
