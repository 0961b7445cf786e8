package org.retigraph.pipeline.report.html;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.model.rate.atlas.Patch;
import org.retigraph.model.rate.atlas.SpaceTimeImage;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.AtlasUnits;

/** The parts that the atlas's figures share: the screen, time courses and sketches. */
record Panels(Display display, AtlasUnits units) {
  private static final int ELLIPSE_POINTS = 32;

  private static final Map<String, Integer> PLANE_COLOURS =
      Map.of(
          "red",
          Colours.RED,
          "green",
          Colours.series(2),
          "blue",
          Colours.BLUE,
          "uv",
          Colours.series(3));

  /** Whether there is more than one lag to draw. */
  boolean hasTime() {
    return display.bins() > 1;
  }

  double[] lags() {
    return Arrays.stream(display.lags()).map(units::lag).toArray();
  }

  String lagColumn() {
    return "lag_" + units.lagUnit();
  }

  Axis lagAxis() {
    return Axis.of(
            "time before the spike (" + units.lagUnit() + ")",
            0,
            units.lag(display.lagEdges()[display.bins()] - 1))
        .thinned();
  }

  /** From -1 to 1, for courses that are {@link #scaled}. */
  static Axis weightAxis(String label) {
    return new Axis(label, -1.1, 1.1, new TreeMap<>(Map.of(-1.0, "-1", 0.0, "0", 1.0, "1")));
  }

  /** The label of the one axis along which bars vary. */
  String lineLabel() {
    return (display.hasRows() ? "row" : "column") + " (" + units.lengthUnit() + ")";
  }

  int planeColour(int plane, int ifGrey) {
    if (display.planes().size() == 1) {
      return ifGrey;
    }
    return PLANE_COLOURS.keySet().containsAll(display.planes())
        ? Objects.requireNonNull(PLANE_COLOURS.get(display.planes().get(plane)))
        : Colours.series(plane);
  }

  /** Names the planes inside a plot's upper right corner, if there are several. */
  void planeLegend(Plot plot) {
    for (int plane = 0; display.planes().size() > 1 && plane < display.planes().size(); plane++) {
      double y = plot.box().top() + 10 + 14 * plane;
      plot.figure()
          .add(
              new Mark.Patch(
                  new Box(plot.box().right() - 18, y - 2, 12, 3), planeColour(plane, 0)));
      plot.figure()
          .label(plot.box().right() - 22, y, Figure.clipped(display.planes().get(plane), 10), 1);
    }
  }

  static double largest(float[][] courses) {
    return Arrays.stream(scaled(courses, 1))
        .flatMapToDouble(Arrays::stream)
        .map(Math::abs)
        .reduce(Double.MIN_NORMAL, Math::max);
  }

  static double[][] scaled(float[][] courses, double most) {
    return Arrays.stream(courses)
        .map(own -> Arrays.stream(doubles(own)).map(value -> value / most).toArray())
        .toArray(double[][]::new);
  }

  static double[] doubles(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray();
  }

  /** What a figure's numbers call one plane's time course. */
  String courseName(int plane) {
    return (display.planes().get(plane) + " course").strip();
  }

  /** Courses from -1 to 1 in a box with no axes. The spike's own frame is at the left. */
  void sparkline(Figure figure, Box box, double[][] courses) {
    Plot plot = new Plot(figure, box, lagAxis(), weightAxis(""));
    plot.line(new double[] {0, plot.horizontal().to()}, new double[2], Colours.FAINT, 1, false);
    for (int plane = 0; plane < courses.length; plane++) {
      plot.line(lags(), courses[plane], planeColour(plane, Colours.INK), false);
    }
  }

  /**
   * Axes over a part of the screen, with square pixels, as large as fits an area.
   *
   * @param part in the movie's pixels
   */
  Plot screen(Figure figure, Box area, Box part) {
    Box box = fitted(area, part.width(), part.height());
    String unit = " (" + units.lengthUnit() + ")";
    return Plot.drawn(
        figure,
        box,
        box.left() - 44,
        sparse(
            Axis.of("column" + unit, units.length(part.left()), units.length(part.right())),
            box.width()),
        sparse(
            Axis.of("row" + unit, units.length(part.bottom()), units.length(part.top())),
            1.5 * box.height()));
  }

  private static Axis sparse(Axis axis, double room) {
    return room / axis.ticks().size() < 40 ? axis.thinned() : axis;
  }

  /** The largest box of a shape inside an area, at its bottom and in its middle. */
  static Box fitted(Box area, double width, double height) {
    double scale = Math.min(area.width() / width, area.height() / height);
    return new Box(
        area.centreX() - scale * width / 2,
        area.bottom() - scale * height,
        scale * width,
        scale * height);
  }

  static Box extent(Patch patch) {
    return new Box(
        patch.left(),
        patch.top(),
        patch.columns() * patch.squareWidth(),
        patch.rows() * patch.squareHeight());
  }

  /** A centre's outline at one standard deviation. */
  void ellipse(Plot plot, Centre centre, int colour, double width, boolean dashed) {
    double angle = Math.toRadians(centre.angle().orElseThrow());
    double[] xs = new double[ELLIPSE_POINTS + 1];
    double[] ys = new double[xs.length];
    for (int i = 0; i < xs.length; i++) {
      double along = centre.sigmaMajor() * Math.cos(2 * Math.PI * i / ELLIPSE_POINTS);
      double across =
          centre.sigmaMinor().orElseThrow() * Math.sin(2 * Math.PI * i / ELLIPSE_POINTS);
      xs[i] =
          units.length(
              centre.column().orElseThrow() + along * Math.cos(angle) - across * Math.sin(angle));
      ys[i] =
          units.length(
              centre.row().orElseThrow() + along * Math.sin(angle) + across * Math.cos(angle));
    }
    plot.line(xs, ys, colour, width, dashed);
  }

  /** A level of a stimulus as the grey that it stands for. */
  static int grey(int level) {
    return Colours.grey(128 + level);
  }

  static Mark image(Box box, int width, byte[] levels, IntUnaryOperator colour) {
    return new Mark.Raster(
        box,
        width,
        IntStream.range(0, levels.length).map(i -> colour.applyAsInt(levels[i])).toArray());
  }

  /** A sketch of bars as one image: place runs across, and the lag downwards, frame by frame. */
  Mark spaceTime(Box box, SpaceTimeImage sketch, IntUnaryOperator colour) {
    ByteArrayOutputStream levels = new ByteArrayOutputStream();
    for (int k = 0; k < sketch.images().size(); k++) {
      for (int frame = 0; frame < display.binWidth(sketch.bins()[k]); frame++) {
        levels.writeBytes(sketch.images().get(k));
      }
    }
    return image(box, sketch.patch().places(), levels.toByteArray(), colour);
  }

  /** Axes for such an image, which fill a figure. */
  Plot spaceTimeAxes(Figure figure, SpaceTimeImage sketch) {
    Box part = extent(sketch.patch());
    Axis place =
        display.hasRows()
            ? Axis.of(lineLabel(), units.length(part.top()), units.length(part.bottom()))
            : Axis.of(lineLabel(), units.length(part.left()), units.length(part.right()));
    Axis time =
        hasTime()
            ? Axis.of(
                lagAxis().label(),
                units.lag(display.lagEdges()[sketch.bins().length] - 0.5),
                units.lag(-0.5))
            : new Axis("", 1, 0, Map.of());
    return Plot.filling(figure, 0, place.thinned(), time);
  }

  /** The columns that {@link #record} fills, after some others. */
  String[] sketchColumns(String... first) {
    return Stream.concat(Stream.of(first), Stream.of("part", lagColumn(), "row", "column", "value"))
        .toArray(String[]::new);
  }

  /** Records a sketch's images and its courses as a figure's numbers. */
  void record(Figure figure, SpaceTimeImage sketch, double[][] courses, Object... first) {
    Patch patch = sketch.patch();
    double[] lags = lags();
    for (int k = 0; k < sketch.images().size(); k++) {
      for (int place = 0; place < patch.places(); place++) {
        row(
            figure,
            first,
            "image",
            sketch.bins().length > 0 ? rounded(lags[sketch.bins()[k]]) : Double.NaN,
            display.hasRows() ? rounded(patch.row(place, display)) : Double.NaN,
            display.hasColumns() ? rounded(patch.column(place, display)) : Double.NaN,
            rounded(sketch.images().get(k)[place] / 127.0));
      }
    }
    for (int plane = 0; plane < courses.length; plane++) {
      for (int bin = 0; bin < lags.length; bin++) {
        row(
            figure,
            first,
            courseName(plane),
            rounded(lags[bin]),
            "",
            "",
            rounded(courses[plane][bin]));
      }
    }
  }

  private static void row(Figure figure, Object[] first, Object... rest) {
    figure.row(Stream.concat(Stream.of(first), Stream.of(rest)).toArray());
  }

  static double rounded(double value) {
    return Math.rint(value * 1e4) / 1e4 + 0.0;
  }
}
