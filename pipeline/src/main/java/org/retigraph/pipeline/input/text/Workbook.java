package org.retigraph.pipeline.input.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;

/** The rows of an {@code .xlsx} spreadsheet, which are read like those of text. */
public final class Workbook {
  private Workbook() {}

  public static boolean recognises(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      // Every xlsx file is a zip archive, and other files are spared the search for its index.
      if (in.read() != 'P' || in.read() != 'K') {
        return false;
      }
      try (ZipFile zip = new ZipFile(file.toFile())) {
        return zip.getEntry("xl/workbook.xml") != null;
      }
    } catch (IOException e) {
      return false;
    }
  }

  /** Hands over the rows of the only sheet that is more than remarks. */
  static void scan(Path file, Consumer<Stream<Row>> reader) {
    try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile())) {
      List<Sheet> filled = sheetsWith(workbook, row -> true);
      List<Sheet> numeric =
          filled.size() > 1 ? sheetsWith(workbook, row -> row.numbers() > 0) : filled;
      filled = numeric.isEmpty() ? filled : numeric;
      if (filled.size() != 1) {
        throw new InputException(
            file
                + " has "
                + (filled.isEmpty()
                    ? "no sheet with values"
                    : "the sheets " + filled.stream().map(Sheet::getName).toList())
                + ". Save the one that holds the data as a file of its own.");
      }
      try (Stream<Row> rows = rows(filled.get(0))) {
        reader.accept(rows);
      }
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new InputException(
          file
              + " cannot be read as a spreadsheet ("
              + e.getMessage()
              + "). Save it again, or as CSV.",
          e);
    }
  }

  private static List<Sheet> sheetsWith(ReadableWorkbook workbook, Predicate<Row> wanted)
      throws IOException {
    List<Sheet> sheets = new ArrayList<>();
    for (Sheet sheet : workbook.getSheets().toList()) {
      try (Stream<Row> rows = rows(sheet)) {
        if (sheet.getVisibility() == SheetVisibility.VISIBLE && rows.anyMatch(wanted)) {
          sheets.add(sheet);
        }
      }
    }
    return sheets;
  }

  private static Stream<Row> rows(Sheet sheet) throws IOException {
    return sheet
        .openStream()
        .map(row -> new Row(row.getRowNum(), row.stream().map(Workbook::text).toList()))
        .filter(row -> row.width() > 0);
  }

  /** The value as it is stored, however few digits are shown. */
  private static String text(@Nullable Cell cell) {
    if (cell != null && cell.getFormula() != null && cell.getValue() == null) {
      throw new IllegalArgumentException(
          "the formula in "
              + cell.getAddress()
              + " has no value until a spreadsheet program opens it");
    }
    return cell == null ? "" : cell.getText().strip();
  }
}
