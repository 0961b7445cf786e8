package org.retigraph.pipeline.input.text;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;

/**
 * A UTF-8 table with a header, as spreadsheets, pandas, R and NumPy save one. Titles, empty rows
 * and an unnamed index column are left out. Rows and columns count from 0. Immutable.
 */
public final class TextTable implements Table {
  private final Path file;
  private final Header header;
  private final Cells cells;

  private TextTable(Path file, Header header, Cells cells) {
    this.file = file;
    this.header = header;
    this.cells = cells;
  }

  /** Whether a file is text with a header, and not an array or a video. Reads only its start. */
  public static boolean recognises(Path file) {
    return !headerOf(file).isEmpty();
  }

  /** The names of a file's columns; none if it is no table with a header. Reads only its start. */
  public static List<String> headerOf(Path file) {
    return TextFile.isText(file) || Workbook.recognises(file)
        ? Header.find(TextFile.of(file)).map(Header::names).orElse(List.of())
        : List.of();
  }

  public static TextTable read(Path file) {
    TextFile text = TextFile.of(file);
    Header header =
        Header.find(text)
            .orElseThrow(
                () ->
                    new InputException(
                        file + " has no header. Add a first row that names the columns."));
    int width = header.skipped() + header.names().size();
    // Under a single name, a comma is part of the value.
    TextFile rows =
        width == 1 && text.separator() == ',' ? new TextFile(file, TextFile.WHOLE_LINES) : text;
    Cells cells = new Cells(header.names().size(), text.separator());
    rows.forEach(
        row -> {
          if (row.line() <= header.line() || row.isComment()) {
            return;
          }
          if ((row.cells().size() < width && text.separator() != TextFile.CELLS)
              || row.width() > width) {
            throw text.ragged(row, width, "the header on line " + header.line() + " has");
          }
          cells.add(row, header.skipped());
        });
    return new TextTable(file, header, cells);
  }

  @Override
  public List<String> header() {
    return header.names();
  }

  /**
   * The column with the first of these names that the table has, in any letter case.
   *
   * @throws InputException if two columns have that name
   */
  public OptionalInt column(String... names) {
    for (String name : names) {
      int[] found =
          IntStream.range(0, header().size())
              .filter(column -> header().get(column).equalsIgnoreCase(name))
              .toArray();
      if (found.length > 1) {
        throw new InputException(
            file + ", line " + header.line() + " has two columns named " + name + ". Rename one.");
      }
      if (found.length == 1) {
        return OptionalInt.of(found[0]);
      }
    }
    return OptionalInt.empty();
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
  public double number(int row, int column) {
    return cells.number(row, column, file, header()::get);
  }

  /** A row's line in the file, counted from 1. */
  public int line(int row) {
    return cells.line(row);
  }

  @Override
  public String place(int row) {
    return "line " + line(row);
  }

  Cells cells() {
    return cells;
  }
}
