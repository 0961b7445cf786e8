package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.stage.score.Interval;

/** A figure with one named row for each value, which is a bar or a dot, with a line for a span. */
final class Bars {
  /** Longer names than this need a wide figure, which has room for {@code LONGEST}. */
  private static final int SHORT = 30;

  private static final int LONGEST = 75;

  private final String name;
  private final String caption;
  private final String[] header;
  private final List<Row> rows = new ArrayList<>();

  private record Row(List<String> names, Interval span, int colour) {}

  /** The header has the names, the value, and the span's ends unless the rows have none. */
  Bars(String name, String caption, String... header) {
    this.name = name;
    this.caption = caption;
    this.header = header;
  }

  void add(List<String> names, Interval span, int colour) {
    rows.add(new Row(names, span, colour));
  }

  void add(String row, Interval span, int colour) {
    add(List.of(row), span, colour);
  }

  /** A value with no span: orange if it is positive, and blue if negative. */
  void add(String row, double value) {
    add(row, new Interval(value, Double.NaN, Double.NaN), value > 0 ? Colours.RED : Colours.BLUE);
  }

  Figure asBars(String label) {
    Plot plot = axes(label, Double.NEGATIVE_INFINITY, 0);
    for (int k = 0; k < rows.size(); k++) {
      Interval span = rows.get(k).span;
      plot.patch(0, k - 0.35, span.value(), k + 0.35, Colours.faded(rows.get(k).colour, 0.6));
      plot.segment(span.low(), k, span.high(), k, Colours.INK);
    }
    return plot.figure();
  }

  /**
   * Draws dots, and dashed lines at some values.
   *
   * @param least the axis goes no lower
   */
  Figure asDots(String label, double least, double... guides) {
    Plot plot = axes(label, least, guides);
    Arrays.stream(guides).forEach(x -> plot.guide(x, -1, x, rows.size()));
    for (int k = 0; k < rows.size(); k++) {
      Row row = rows.get(k);
      plot.segment(row.span.low(), k, row.span.high(), k, Colours.GREY);
      plot.dot(row.span.value(), k, row.colour);
    }
    return plot.figure();
  }

  private Plot axes(String label, double least, double... held) {
    List<String> names =
        rows.stream().map(row -> Figure.clipped(String.join(": ", row.names), LONGEST)).toList();
    int width = names.stream().allMatch(own -> own.length() <= SHORT) ? Figure.NARROW : Figure.WIDE;
    Figure figure = new Figure(name, caption, width, 58 + 22 * rows.size(), header);
    DoubleStream.Builder values = DoubleStream.builder();
    Arrays.stream(held).forEach(values);
    for (Row row : rows) {
      List<Double> numbers = List.of(row.span.value(), row.span.low(), row.span.high());
      numbers.forEach(value -> values.add(Math.max(least, value)));
      figure.row(row.names, numbers.subList(0, header.length - row.names.size()));
    }
    Axis across = Axis.around(label, values.build()).fitting(width / 2.0);
    return Plot.filling(figure, 0, across, Axis.named("", names, true));
  }
}
