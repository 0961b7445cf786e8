package org.retigraph.pipeline.input.text;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;

/**
 * A table that may lack a header, and whose rows may end early. Without a header, the columns are
 * called by their numbers from 1. NaN counts as an empty cell.
 */
public final class LooseTable implements Table {
  private final TextFile text;
  private final Optional<Header> header;
  private final List<String> names;
  private final Cells cells;
  private int firstShortLine;

  /** Titles are left out: they are the rows above the first that is laid out like the last. */
  public LooseTable(Path file) {
    text = TextFile.of(file);
    List<Row> sample = text.sample().stream().filter(row -> !row.isComment()).toList();
    Row first = firstOfValues(sample);
    int[] widest = {1};
    text.forEach(
        row ->
            widest[0] =
                row.line() < first.line() || row.isComment()
                    ? widest[0]
                    : Math.max(widest[0], row.width()));
    header =
        text.sample().stream()
            .filter(row -> row.line() < first.line())
            .map(Header::uncommented)
            .reduce((above, below) -> below)
            .filter(row -> row.width() >= widest[0] && Header.areNames(row.cells()))
            // Between spaces, the words of a title would pass for the names of silent columns.
            .filter(row -> text.separator() != ' ' || row.width() == widest[0])
            .map(Header::of);
    names =
        header
            .map(Header::names)
            .orElseGet(
                () -> IntStream.rangeClosed(1, widest[0]).mapToObj(Integer::toString).toList());
    int skipped = header.map(Header::skipped).orElse(0);
    cells = new Cells(names.size(), text.separator());
    text.forEach(
        row -> {
          if (row.line() >= first.line() && !row.isComment()) {
            // A row that begins with its name is a list of any length.
            if (firstShortLine == 0
                && wordsOf(first).isEmpty()
                && row.cells().size() < skipped + names.size()) {
              firstShortLine = row.line();
            }
            cells.add(row, skipped);
          }
        });
  }

  private static Row firstOfValues(List<Row> rows) {
    for (int k = 0; k < rows.size(); k++) {
      if (rows.get(k).numbers() > 0
          && wordsOf(rows.get(k)).equals(wordsOf(rows.get(rows.size() - 1)))) {
        return rows.get(k > 0 && isSpoilt(rows.get(k - 1), rows.get(k)) ? k - 1 : k);
      }
    }
    return new Row(Integer.MAX_VALUE, List.of());
  }

  /** A first row with a bad value must be refused, and not left out as a title. */
  private static boolean isSpoilt(Row row, Row next) {
    return row.line() == next.line() - 1
        && row.width() > 1
        && !Header.areNames(row.cells())
        && (row.width() == next.width() || row.numbers() >= row.words());
  }

  /** The columns in which a row has words. */
  private static List<Integer> wordsOf(Row row) {
    return IntStream.range(0, row.width())
        .filter(
            column ->
                !isEmpty(row.cells().get(column)) && !Decimals.isNumber(row.cells().get(column)))
        .boxed()
        .toList();
  }

  private static boolean isEmpty(String cell) {
    return cell.isEmpty() || Decimals.isMissing(cell);
  }

  public boolean hasHeader() {
    return header.isPresent();
  }

  /** False for short rows between spaces, which do not show which of their cells are empty. */
  public boolean isAligned() {
    return text.separator() != ' ' || firstShortLine == 0;
  }

  public void requireAligned() {
    if (!isAligned()) {
      throw new InputException(
          text.path()
              + ", line "
              + firstShortLine
              + " has fewer cells than there are columns, and spaces do not show which are empty."
              + " Save it with tabs or commas, or write NaN in the empty cells; if each row is a"
              + " cell's times, add --spike-axes cell,time.");
    }
  }

  /** Whether the two columns may as well be one of rising numbers with decimal commas. */
  public boolean mayBeDecimalCommas() {
    double last = Double.NEGATIVE_INFINITY;
    boolean may = text.separator() == ',' && names.size() == 2;
    for (int row = 0; may && row < rowCount(); row++) {
      String joined = text(row, 0) + "." + text(row, 1);
      may =
          Decimals.isNumber(joined)
              && Decimals.isNumber(text(row, 0))
              && joined.charAt(0) != '\u2212'
              && Double.parseDouble(joined) >= last;
      last = may ? Double.parseDouble(joined) : last;
    }
    return may;
  }

  @Override
  public List<String> header() {
    return names;
  }

  @Override
  public int rowCount() {
    return cells.rows();
  }

  @Override
  public String text(int row, int column) {
    return cells.text(row, column);
  }

  @Override
  public boolean isBlank(int row, int column) {
    return isEmpty(text(row, column));
  }

  @Override
  public double number(int row, int column) {
    return cells.number(row, column, text.path(), names::get);
  }

  @Override
  public String place(int row) {
    return "line " + cells.line(row);
  }
}
