package org.retigraph.pipeline.util.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes UTF-8 CSV that reads the same in every locale, and in which text is never a formula. */
public final class CsvFile implements AutoCloseable {
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-]|[\\t\\r]");

  private static final Pattern SIGNED =
      Pattern.compile("[+-](\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,2})?");

  private final CsvWriter writer;
  private final int width;

  public CsvFile(Path file, List<String> header) throws IOException {
    this(new OutputStreamWriter(Files.newOutputStream(file), StandardCharsets.UTF_8), header);
  }

  /** Closing it closes the writer. */
  public CsvFile(Writer out, List<String> header) {
    writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    width = header.size();
    row(header);
  }

  public CsvFile(Path file, String... header) throws IOException {
    this(file, List.of(header));
  }

  /** Writes a whole file, which appears whole or not at all. */
  public static void write(Path file, List<String> header, Stream<? extends List<?>> rows) {
    AtomicFile.write(
        file,
        partial -> {
          try (CsvFile csv = new CsvFile(partial, header)) {
            rows.forEachOrdered(csv::row);
          }
        });
  }

  /** Numbers are written in full; NaN and null leave the cell empty; all else is text. */
  public void row(@Nullable Object... cells) {
    row(Arrays.asList(cells));
  }

  public void row(List<? extends @Nullable Object> cells) {
    if (cells.size() != width) {
      throw new IllegalArgumentException(cells.size() + " cells under " + width + " headings");
    }
    writer.writeRecord(cells.stream().map(CsvFile::format).toList());
  }

  /**
   * A cell for text that may be a number with a sign, which as text would be guarded as a formula.
   */
  public static Object numberOrText(String text) {
    return SIGNED.matcher(text).matches() ? new BigDecimal(text) : text;
  }

  /** A cell as it is written. */
  public static String format(@Nullable Object cell) {
    if (cell == null || (cell instanceof Double number && number.isNaN())) {
      return "";
    }
    String text = cell.toString();
    return !(cell instanceof Number) && FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
