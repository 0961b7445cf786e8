package org.retigraph.pipeline.input.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.retigraph.extractors.InputException;

/** A UTF-8 file of rows, and the character between their cells; or a {@link Workbook}. */
public final class TextFile {
  /** No text holds this separator, so each line is one cell. */
  static final char WHOLE_LINES = '\u001f';

  /** Stands for a workbook, whose cells need no separator and whose empty ones are not stored. */
  static final char CELLS = '\u001e';

  private static final long MOST_BYTES = 1L << 30;
  private static final int MOST_COLUMNS = 1 << 22;
  private static final int SAMPLE_ROWS = 60;
  private static final int BYTE_ORDER_MARK = 0xfeff;

  private final Path path;
  private final char separator;

  TextFile(Path path, char separator) {
    InputException.requireFile(path);
    if (path.toFile().length() > MOST_BYTES) {
      throw new InputException(
          path + " is larger than 1 GiB, the limit for text. Save its numbers as .npy or HDF5.");
    }
    this.path = path;
    this.separator = separator;
  }

  /** Whether a file begins as text does, and not as an array, an image or a video. */
  public static boolean isText(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    InputException.requireFile(file);
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(4096), StandardCharsets.ISO_8859_1);
      // This one kind of video can begin with kilobytes of printable bytes.
      return !start.startsWith("YUV4MPEG2")
          && start.chars().allMatch(c -> c >= ' ' || Character.isWhitespace(c));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a file is text that is empty, or has just a header. */
  public static boolean holdsNoNumber(Path file) {
    if (file.toFile().length() == 0 || !isText(file)) {
      return file.toFile().length() == 0;
    }
    List<Row> rows = of(file).sample();
    return rows.size() <= 1 && rows.stream().allMatch(row -> row.numbers() == 0);
  }

  /** Finds the separator. A comma comes late, since it may also be a decimal mark. */
  static TextFile of(Path path) {
    if (Workbook.recognises(path)) {
      return new TextFile(path, CELLS);
    }

    for (char separator : new char[] {'\t', ';', ',', ' '}) {
      TextFile candidate = new TextFile(path, separator);
      List<Row> sample = candidate.sample();
      List<Row> body = body(sample);
      long split =
          body.stream()
              .filter(row -> row.cells().size() > 1 && (separator != ' ' || row.numbers() > 0))
              .count();
      // In a table of lists, most rows may have ended after their first cell.
      boolean ragged =
          sample.stream()
              .anyMatch(
                  row ->
                      row.numbers() > 1
                          && row.words() == 0
                          && (separator == '\t'
                              || separator == ';'
                              || String.join("", row.cells()).contains(".")));
      if ((ragged || 2 * split > body.size()) && sample.stream().anyMatch(row -> row.width() > 1)) {
        return candidate;
      }
    }
    return new TextFile(path, WHOLE_LINES);
  }

  /** The median number of cells in a sample's rows below any titles; 0 if it has no rows. */
  static int usualWidth(List<Row> sample) {
    List<Row> body = body(sample);
    return body.stream().mapToInt(Row::width).sorted().skip(body.size() / 2).findFirst().orElse(0);
  }

  /** The later half of a sample, which titles do not reach. */
  private static List<Row> body(List<Row> sample) {
    return sample.subList(sample.size() / 2, sample.size());
  }

  Path path() {
    return path;
  }

  char separator() {
    return separator;
  }

  /** The first rows. */
  List<Row> sample() {
    List<Row> rows = new ArrayList<>();
    scan(SAMPLE_ROWS, rows::add);
    return rows;
  }

  void forEach(Consumer<Row> action) {
    scan(Integer.MAX_VALUE, action);
  }

  /** The rows from some line on, without the comments. */
  void forEachFrom(int line, Consumer<Row> action) {
    forEach(
        row -> {
          if (row.line() >= line && !row.isComment()) {
            action.accept(row);
          }
        });
  }

  private void scan(int mostRows, Consumer<Row> action) {
    if (Workbook.recognises(path)) {
      Workbook.scan(path, rows -> rows.limit(mostRows).map(this::fromCells).forEach(action));
      return;
    }
    try (BufferedReader text = open();
        CsvReader<CsvRecord> records =
            CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(true)
                .build(CsvRecordHandler.of(limits -> limits.maxFields(MOST_COLUMNS)), text)) {
      records.stream()
          .map(this::row)
          .filter(row -> row.width() > 0)
          .limit(mostRows)
          .forEach(action);
    } catch (IOException | UncheckedIOException | CsvParseException e) {
      throw unreadable(e);
    }
  }

  private Row fromCells(Row row) {
    return separator == WHOLE_LINES
        ? new Row(row.line(), List.of(String.join("\t", row.cells()).strip()))
        : row;
  }

  private BufferedReader open() throws IOException {
    BufferedReader text = Files.newBufferedReader(path);
    try {
      text.mark(1);
      if (text.read() != BYTE_ORDER_MARK) {
        text.reset();
      }
      return text;
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  private Row row(CsvRecord record) {
    List<String> cells = new ArrayList<>(record.getFieldCount());
    for (String field : record.getFields()) {

      String cell = field.replace('\u00a0', ' ').strip();
      while (separator == WHOLE_LINES && (cell.endsWith(",") || cell.endsWith(";"))) {
        cell = cell.substring(0, cell.length() - 1).strip();
      }
      // The parser sees a quote only where no space precedes it.
      if (cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"")) {
        cell = cell.substring(1, cell.length() - 1).strip();
      }
      if (separator != ' ' || !cell.isEmpty()) {
        cells.add(cell);
      }
    }
    return new Row((int) record.getStartingLineNumber(), cells);
  }

  private InputException unreadable(Exception failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause instanceof CharacterCodingException
        ? new InputException(path + " is not UTF-8 text. Save it again as CSV in UTF-8.")
        : new InputException(
            path + " cannot be read as a table (" + cause.getMessage() + "). Save it again as CSV.",
            failure);
  }

  /** The error for a row with another number of cells than an earlier one. */
  InputException ragged(Row row, int width, String others) {
    return new InputException(
        path
            + ", line "
            + row.line()
            + " has "
            + row.width()
            + " cells, but "
            + others
            + " "
            + width
            + ". Give every row the same cells"
            + (separator == ',' && row.width() > width
                ? "; with decimal commas, put semicolons between them."
                : "."));
  }
}
