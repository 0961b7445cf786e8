package org.retigraph.pipeline.report.plot;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.retigraph.model.data.Floats;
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
  private int height;
  private final List<String> header;
  private final List<Mark> marks = new ArrayList<>();
  private final List<List<Object>> rows = new ArrayList<>();
  private final Set<Conversion> conversions = new LinkedHashSet<>();

  private record Conversion(int column, String name, double factor) {
    Object of(List<Object> row) {
      return row.get(column) instanceof Number own ? rounded(factor * own.doubleValue()) : "";
    }
  }

  /**
   * Starts an empty figure.
   *
   * @param name for its files
   * @param height the least; what draws on it may need more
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

  /** Draws marks that stand for one cell. */
  public void ofCell(String id, Runnable draw) {
    int first = marks.size();
    draw.run();
    marks.subList(first, marks.size()).replaceAll(mark -> new Mark.OfCell(id, mark));
  }

  /** Adds text that starts at x, is centred on it, or ends at it: anchor 0, 0.5 or 1. */
  public void label(double x, double y, String text, double anchor) {
    if (!text.isEmpty()) {
      add(new Mark.Label(x, y, text, anchor, false));
    }
  }

  /** Adds text that reads upwards, centred on a point. */
  public void upright(double x, double y, String text) {
    add(new Mark.Label(x, y, text, 0.5, true));
  }

  /** Makes it at least so high. */
  public void growTo(double least) {
    height = Math.max(height, (int) Math.ceil(least));
  }

  /** Records a row of the numbers that were drawn. A list stands for its items, side by side. */
  public void row(Object... cells) {
    List<Object> row = new ArrayList<>(header.size());
    for (Object cell : cells) {
      if (cell instanceof List<?> items) {
        row.addAll(items);
      } else {
        row.add(cell);
      }
    }
    rows.add(row);
  }

  /** Records a row for each item of some arrays. What is no array is the same in all rows. */
  public void rows(Object... columns) {
    int count =
        Stream.of(columns)
            .filter(own -> own.getClass().isArray())
            .mapToInt(Array::getLength)
            .max()
            .orElseThrow();
    Object[] cells = new Object[columns.length];
    for (int i = 0; i < count; i++) {
      for (int c = 0; c < cells.length; c++) {
        cells[c] = columns[c].getClass().isArray() ? Array.get(columns[c], i) : columns[c];
      }
      row(cells);
    }
  }

  /**
   * Adds a last column to the numbers: another one in the unit in which it is drawn.
   *
   * @param factor from the column's own unit to that
   */
  public void convert(String column, String converted, double factor) {
    conversions.add(new Conversion(header.indexOf(column), converted, factor));
  }

  /** Some headings, and then some more. */
  public static String[] joined(String[] first, String... rest) {
    return Stream.concat(Stream.of(first), Stream.of(rest)).toArray(String[]::new);
  }

  /** To four decimals, which keeps the numbers of many figures small. */
  public static double rounded(double value) {
    return Math.rint(value * 1e4) / 1e4 + 0.0;
  }

  public static double[] rounded(double[] values) {
    return Arrays.stream(values).map(Figure::rounded).toArray();
  }

  /** To about seven digits, for values of any size. */
  public static float[] floats(double[] values) {
    return Floats.of(values.length, i -> values[i]);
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
    List<String> names =
        Stream.concat(header.stream(), conversions.stream().map(Conversion::name)).toList();
    try (CsvFile csv = new CsvFile(text, names)) {
      for (List<Object> row : rows) {
        csv.row(Stream.concat(row.stream(), conversions.stream().map(own -> own.of(row))).toList());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
