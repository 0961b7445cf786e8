package org.retigraph.pipeline.input.text;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;

/**
 * A table in UTF-8 text or a spreadsheet, as people, pandas, R and NumPy save one. Titles, empty
 * rows and an unnamed index column are left out. Without a header, the columns are called by their
 * numbers from 1.
 */
public final class TextTable implements Table {
  private static final int MOST_CELLS = 1 << 30;
  private static final int MOST_COMPARED = 100_000;

  private final TextFile text;
  private final Optional<Header> header;

  /** How many cells a row has, with those of an unnamed index, which are stored last. */
  private final int width;

  private List<String> names;
  private final Decimals decimals;

  /** All cells in one text, as millions of strings would not fit. */
  private final StringBuilder packed = new StringBuilder();

  private int[] ends = new int[64];
  private int[] lines = new int[64];
  private int rows;

  private int firstShortLine;

  /** Of some width, unless a header gives it. */
  TextTable(TextFile text, Optional<Header> header, int width) {
    this.text = text;
    this.header = header;
    names = header.map(Header::names).orElseGet(() -> Table.numbered(width));
    this.width = skipped() + names.size();
    decimals = new Decimals(text.separator());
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

  /** A table with a header, and a cell under each name in each row. */
  public static TextTable read(Path file) {
    TextFile text = TextFile.of(file);
    Header header =
        Header.find(text)
            .orElseThrow(
                () ->
                    new InputException(
                        file + " has no header. Add a first row that names the columns."));
    int width = header.width();
    TextTable table = new TextTable(text, Optional.of(header), width);
    // Under a single name, a comma is part of the value.
    TextFile rows =
        width == 1 && text.separator() == ',' ? new TextFile(file, TextFile.WHOLE_LINES) : text;
    rows.forEachFrom(
        header.line() + 1,
        row -> {
          if ((row.cells().size() < width && text.separator() != TextFile.CELLS)
              || row.width() > width) {
            throw text.ragged(row, width, "the header on line " + header.line() + " has");
          }
          table.add(row);
        });
    return table;
  }

  /** Makes an unnamed index its last columns if that repeats itself, and so may hold ids. */
  public TextTable withIndex() {
    int named = names.size();
    return width > named
            && texts(named).limit(MOST_COMPARED).distinct().count() < Math.min(rows, MOST_COMPARED)
        ? withAnyIndex()
        : this;
  }

  /** Makes an unnamed index its last columns, whatever it holds. */
  public TextTable withAnyIndex() {
    if (width > names.size()) {
      Stream<String> levels =
          IntStream.range(0, skipped()).mapToObj(level -> level == 0 ? "index" : "index_" + level);
      names = Stream.concat(names.stream(), levels).toList();
    }
    return this;
  }

  /** Lists side by side, which may lack a header and end early. */
  public static TextTable ofLists(Path file) {
    TextFile text = TextFile.of(file);
    Row first = Header.firstOfValues(text);
    AtomicInteger widest = new AtomicInteger(1);
    text.forEachFrom(first.line(), row -> widest.accumulateAndGet(row.width(), Math::max));
    TextTable table = new TextTable(text, Header.above(first, text, widest.get()), widest.get());

    // A row that begins with its name is a list of any length.
    int width = first.wordColumns().isEmpty() ? table.width : 0;
    text.forEachFrom(
        first.line(),
        row -> {
          if (table.firstShortLine == 0 && row.cells().size() < width) {
            table.firstShortLine = row.line();
          }
          table.add(row);
        });
    return table;
  }

  /** Rows of equal length, as MATLAB's {@code save -ascii} and {@code numpy.savetxt} write them. */
  public static TextTable ofNumbers(Path file) {
    TextFile text = TextFile.of(file);
    int width = TextFile.usualWidth(text.sample());
    return Header.find(text)
            .filter(header -> header.width() == width && Header.areNames(header.names()))
            .isPresent()
        ? read(file)
        : bare(text, width);
  }

  /** A file with one value on each line, in which a comma can only be a decimal mark. */
  public static double[] readLines(Path file) {
    return bare(new TextFile(file, TextFile.WHOLE_LINES), 1).numbers(0);
  }

  private static TextTable bare(TextFile text, int width) {
    TextTable table = new TextTable(text, Optional.empty(), width);
    text.forEachFrom(
        1,
        row -> {
          if (row.width() == width) {
            table.add(row);
          } else if (table.rows > 0 || row.words() == 0) {
            throw text.ragged(row, width, "the other rows have");
          }
        });
    if (table.rows == 0) {
      throw new InputException(text.path() + " holds no numbers. Save or copy it again.");
    }
    return table;
  }

  private int skipped() {
    return header.map(Header::skipped).orElse(0);
  }

  /** A short row is filled up with empty cells. */
  void add(Row row) {
    if ((rows + 1L) * width > MOST_CELLS) {
      throw new InputException(
          "A table has more than "
              + MOST_CELLS
              + " cells, with the empty ones. Save its numbers as .npy or HDF5.");
    }
    lines = withRoom(lines, rows + 1);
    ends = withRoom(ends, (rows + 1) * width + 1);
    int first = skipped();
    for (int column = 0; column < width; column++) {
      int place = (first + column) % width;
      String cell = place < row.cells().size() ? row.cells().get(place) : "";
      decimals.observe(cell);
      ends[rows * width + column + 1] = packed.append(cell).length();
    }
    lines[rows++] = row.line();
  }

  private static int[] withRoom(int[] values, int length) {
    return length <= values.length ? values : Arrays.copyOf(values, length + length / 2);
  }

  public boolean hasHeader() {
    return header.isPresent();
  }

  /** The line of the first short row between spaces, which do not show which cells are empty. */
  public OptionalInt misalignedLine() {
    return text.separator() == ' ' && firstShortLine > 0
        ? OptionalInt.of(firstShortLine)
        : OptionalInt.empty();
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

  /**
   * The column with the first of these names that the table has, in any letter case.
   *
   * @throws InputException if two columns have that name
   */
  public OptionalInt column(String... wanted) {
    for (String name : wanted) {
      int[] found =
          IntStream.range(0, names.size())
              .filter(column -> names.get(column).equalsIgnoreCase(name))
              .toArray();
      if (found.length > 1) {
        int line = header.orElseThrow().line();
        throw new InputException(
            text.path() + ", line " + line + " has two columns named " + name + ". Rename one.");
      }
      if (found.length == 1) {
        return OptionalInt.of(found[0]);
      }
    }
    return OptionalInt.empty();
  }

  @Override
  public int rowCount() {
    return rows;
  }

  @Override
  public String text(int row, int column) {
    int cell = Objects.checkIndex(row, rows) * width + Objects.checkIndex(column, width);
    return packed.substring(ends[cell], ends[cell + 1]);
  }

  @Override
  public boolean isBlank(int row, int column) {
    String cell = text(row, column);
    return cell.isEmpty() || Decimals.isMissing(cell);
  }

  /** Parses a cell when it is wanted, so that a column of words does not spoil the others. */
  @Override
  public double number(int row, int column) {
    try {
      return decimals.parse(text(row, column));
    } catch (NumberFormatException e) {
      throw new InputException(
          text.path() + ", " + place(row) + ", column " + names.get(column) + ": " + e.getMessage(),
          e);
    }
  }

  /** The same, but NaN where the cell says that it has no value. */
  public double numberOrGap(int row, int column) {
    return Decimals.isMissing(text(row, column)) ? Double.NaN : number(row, column);
  }

  /** A row's line in the file, counted from 1. */
  public int line(int row) {
    return lines[Objects.checkIndex(row, rows)];
  }

  @Override
  public String place(int row) {
    return "line " + line(row);
  }
}
