package org.retigraph.pipeline.report.plot;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A pair of axes inside a figure, and marks in their units. Points that are NaN are left out. */
public record Plot(Figure figure, Box box, Axis horizontal, Axis vertical) {
  private static final double CHARACTER = 6.8;

  /** Draws the axes, with room for the vertical one's ticks at the left of {@code area}. */
  public static Plot in(Figure figure, Box area, Axis horizontal, Axis vertical) {
    double margin =
        Math.max(5, vertical.ticks().values().stream().mapToInt(String::length).max().orElse(0))
                * CHARACTER
            + (vertical.label().isEmpty() ? 12 : 30);
    return drawn(
        figure,
        new Box(
            area.left() + margin, area.top() + 10, area.width() - margin - 16, area.height() - 52),
        area.left() + 9,
        horizontal,
        vertical);
  }

  /** Draws the axes around a box, with the vertical one's label at {@code labelX}. */
  public static Plot drawn(Figure figure, Box box, double labelX, Axis horizontal, Axis vertical) {
    Plot plot = new Plot(figure, box, horizontal, vertical);
    horizontal
        .ticks()
        .forEach(
            (value, text) -> {
              figure.add(
                  Mark.Line.between(
                      plot.x(value),
                      box.bottom(),
                      plot.x(value),
                      box.bottom() + 4,
                      Colours.GREY,
                      1));
              figure.label(plot.x(value), box.bottom() + 14, text, 0.5);
            });
    vertical
        .ticks()
        .forEach(
            (value, text) -> {
              figure.add(
                  Mark.Line.between(
                      box.left() - 4, plot.y(value), box.left(), plot.y(value), Colours.GREY, 1));
              figure.label(box.left() - 7, plot.y(value), text, 1);
            });
    figure.add(box.outline(Colours.GREY));
    figure.label(box.centreX(), box.bottom() + 32, horizontal.label(), 0.5);
    figure.upright(labelX, box.centreY(), vertical.label());
    return plot;
  }

  /** Fills a figure, but for some lines of legend at its top. */
  public static Plot filling(Figure figure, int legendLines, Axis horizontal, Axis vertical) {
    return in(
        figure,
        new Box(0, 17.0 * legendLines, figure.width(), figure.height() - 17.0 * legendLines),
        horizontal,
        vertical);
  }

  /** Fills a figure with axes of one range, which holds 0 and some values, and their diagonal. */
  public static Plot diagonal(Figure figure, String across, double[] xs, String up, double[] ys) {
    Plot plot =
        filling(
            figure,
            0,
            Axis.withZero(across, xs, ys).fitting(figure.width() - 80),
            Axis.withZero(up, xs, ys));
    Axis range = plot.vertical;
    plot.guide(range.from(), range.from(), range.to(), range.to());
    return plot;
  }

  public double x(double value) {
    return box.left() + box.width() * horizontal.share(value);
  }

  public double y(double value) {
    return box.bottom() - box.height() * vertical.share(value);
  }

  public void line(double[] xs, double[] ys, int colour, boolean dashed) {
    line(xs, ys, colour, dashed ? 1 : 1.5, dashed);
  }

  public void line(double[] xs, double[] ys, int colour, double width, boolean dashed) {
    int[] known =
        IntStream.range(0, xs.length)
            .filter(i -> Double.isFinite(xs[i]) && Double.isFinite(ys[i]))
            .toArray();
    figure.add(
        new Mark.Line(
            Arrays.stream(known).mapToDouble(i -> x(xs[i])).toArray(),
            Arrays.stream(known).mapToDouble(i -> y(ys[i])).toArray(),
            colour,
            width,
            dashed));
  }

  public void segment(double x0, double y0, double x1, double y1, int colour) {
    line(new double[] {x0, x1}, new double[] {y0, y1}, colour, false);
  }

  /** A dashed line to read other marks against. */
  public void guide(double x0, double y0, double x1, double y1) {
    line(new double[] {x0, x1}, new double[] {y0, y1}, Colours.GREY, true);
  }

  public void dot(double x, double y, int colour) {
    dot(x, y, 3.5, colour);
  }

  public void dot(double x, double y, double radius, int colour) {
    if (Double.isFinite(x) && Double.isFinite(y)) {
      figure.add(new Mark.Dot(x(x), y(y), radius, colour, true));
    }
  }

  public void dots(double[] xs, double[] ys, double radius, IntUnaryOperator colour) {
    IntStream.range(0, xs.length).forEach(i -> dot(xs[i], ys[i], radius, colour.applyAsInt(i)));
  }

  /** Fills the rectangle between two corners. */
  public void patch(double x0, double y0, double x1, double y1, int colour) {
    if (Double.isFinite(x0 + y0 + x1 + y1)) {
      figure.add(
          new Mark.Patch(
              new Box(
                  Math.min(x(x0), x(x1)),
                  Math.min(y(y0), y(y1)),
                  Math.abs(x(x1) - x(x0)),
                  Math.abs(y(y1) - y(y0))),
              colour));
    }
  }

  /** A box across the whole plot, about a value of a vertical axis that runs downwards. */
  public Box band(double middle, double height) {
    double top = y(middle - height / 2);
    return new Box(box.left(), top, box.width(), y(middle + height / 2) - top);
  }

  /** Writes a line above the axes. */
  public void title(String text) {
    figure.label(box.centreX(), box.top() - 11, text, 0.5);
  }

  /** Names a colour, on one of the lines at the figure's top. */
  public void legend(int line, String text, int colour) {
    figure.add(new Mark.Patch(new Box(box.left(), 17.0 * line + 7, 16, 4), colour));
    figure.label(
        box.left() + 22,
        17.0 * line + 9,
        Figure.clipped(text, (int) ((box.width() - 10) / CHARACTER)),
        0);
  }
}
