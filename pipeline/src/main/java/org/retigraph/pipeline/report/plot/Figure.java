package org.retigraph.pipeline.report.plot;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.retigraph.pipeline.util.io.CsvFile;

/** A drawing under construction, with its caption and the numbers behind it. */
public final class Figure {
  /** Two narrow figures stand side by side where a wide one stands alone. */
  public static final int NARROW = 470;

  public static final int WIDE = 960;

  /** Three small figures stand in a row. */
  public static final int SMALL = 306;

  private final String name;
  private final String caption;
  private final int width;
  private final int height;
  private final List<String> header;
  private final List<Mark> marks = new ArrayList<>();
  private final List<List<Object>> rows = new ArrayList<>();

  /**
   * Starts an empty figure.
   *
   * @param name for its files
   * @param header the columns of its numbers
   */
  public Figure(String name, String caption, int width, double height, String... header) {
    this.name = name;
    this.caption = caption;
    this.width = width;
    this.height = (int) Math.ceil(height);
    this.header = List.of(header);
  }

  public void add(Mark mark) {
    marks.add(mark);
  }

  /** Adds text that starts at x, is centred on it, or ends at it: anchor 0, 0.5 or 1. */
  public void label(double x, double y, String text, double anchor) {
    add(Mark.Label.at(x, y, text, anchor));
  }

  /** Records a row of the numbers that were drawn. */
  public void row(Object... cells) {
    rows.add(List.of(cells));
  }

  /** Shortens a user's text to fit a margin. */
  public static String clipped(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
  }

  public String name() {
    return name;
  }

  public String caption() {
    return caption;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  List<Mark> marks() {
    return marks;
  }

  /** The numbers that were drawn, as CSV. */
  public String numbers() {
    StringWriter text = new StringWriter();
    try (CsvFile csv = new CsvFile(text, header)) {
      rows.forEach(csv::row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
