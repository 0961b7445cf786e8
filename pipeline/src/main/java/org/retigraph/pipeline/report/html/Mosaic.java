package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;

/**
 * Draws the centres of fields on the screen, each at one standard deviation of its Gaussian.
 *
 * @param part what is shown, in the movie's pixels, like {@code screen}
 */
record Mosaic(Box part, Box screen, LabUnits units) {

  private static final int POINTS = 32;

  /**
   * One centre.
   *
   * @param cell its id, if the centre is one cell's
   * @param label to write in its middle; may be empty
   */
  record Outline(Centre centre, Optional<String> cell, String label, int colour, boolean dashed) {}

  /** Over the part of the screen that holds some centres, with some room. */
  static Mosaic around(List<Centre> centres, Box screen, LabUnits units) {
    DoubleSummaryStatistics ys = reach(centres, Centre::row);
    DoubleSummaryStatistics xs = reach(centres, Centre::column);
    return new Mosaic(
        new Box(xs.getMin(), ys.getMin(), xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin()),
        screen,
        units);
  }

  /** The same for an atlas, which must have a centre. */
  static Mosaic of(Atlas atlas, LabUnits units) {
    Display display = atlas.display().orElseThrow();
    return around(
        atlas.cells().stream().flatMap(cell -> cell.centre().stream()).toList(),
        new Box(display.left(), display.top(), display.width(), display.height()),
        units);
  }

  private static DoubleSummaryStatistics reach(
      List<Centre> centres, Function<Centre, Optional<Double>> coordinate) {
    return centres.stream()
        .flatMapToDouble(
            centre ->
                DoubleStream.of(-1.3, 1.3)
                    .map(side -> coordinate.apply(centre).orElse(0.0) + side * centre.sigmaMajor()))
        .summaryStatistics();
  }

  /** Draws ellipses, or under bars one line for each cell, and makes the figure high enough. */
  Plot draw(Figure figure, String title, List<Outline> outlines) {
    Centre first = outlines.get(0).centre;
    double side = figure.width() - 70;
    Box area = new Box(56, 24, side, Math.min(side, side * part.height() / part.width()));
    Plot plot;
    if (first.angle().isPresent()) {
      figure.growTo(area.bottom() + 42);
      plot = Maps.screen(figure, area.fitted(part), part, units, true, true);
      edges(true)
          .forEach(
              x ->
                  plot.segment(
                      x,
                      units.length(screen.top()),
                      x,
                      units.length(screen.bottom()),
                      Colours.BAR));
      edges(false)
          .forEach(
              y ->
                  plot.segment(
                      units.length(screen.left()),
                      y,
                      units.length(screen.right()),
                      y,
                      Colours.BAR));
      outlines.forEach(outline -> ellipse(plot, outline, units));
    } else {
      figure.growTo(Math.min(figure.width(), 110 + 30 * outlines.size()));
      Axis places = Maps.alongBars(part, units, first.column().isPresent());
      plot = Plot.filling(figure, 1, places, new Axis("cells", outlines.size(), -1, Map.of()));
      edges(first.column().isPresent())
          .forEach(x -> plot.segment(x, -1, x, outlines.size(), Colours.BAR));
      for (int k = 0; k < outlines.size(); k++) {
        Outline own = outlines.get(k);
        double place = units.length(own.centre.row().or(own.centre::column).orElseThrow());
        double sigma = units.length(own.centre.sigma());
        double[] ends = {place - sigma, place + sigma};
        line(plot, own, ends, new double[] {k, k}, 2);
      }
    }
    plot.title(title);
    return plot;
  }

  /** Those of the screen's two sides, or else of its top and bottom, that are in view. */
  private DoubleStream edges(boolean sides) {
    return (sides
            ? DoubleStream.of(screen.left(), screen.right())
                .filter(x -> x > part.left() && x < part.right())
            : DoubleStream.of(screen.top(), screen.bottom())
                .filter(y -> y > part.top() && y < part.bottom()))
        .map(units::length);
  }

  /** For a caption: a sentence on the screen's edge, if that is in view beside such a centre. */
  String border(Centre any) {
    return (any.column().isPresent() && edges(true).count() > 0)
            || (any.row().isPresent() && edges(false).count() > 0)
        ? " A grey line is the edge of the screen."
        : "";
  }

  private static void line(Plot plot, Outline outline, double[] xs, double[] ys, double width) {
    Runnable line = () -> plot.line(xs, ys, outline.colour, width, outline.dashed);
    outline.cell.ifPresentOrElse(id -> plot.figure().ofCell(id, line), line);
  }

  /** Where {@link #draw} puts the middle of its k-th outline, across and then down, on its axes. */
  double[] place(Centre centre, int k) {
    return centre.angle().isPresent()
        ? new double[] {
          units.length(centre.column().orElseThrow()), units.length(centre.row().orElseThrow())
        }
        : new double[] {units.length(centre.row().or(centre::column).orElseThrow()), k};
  }

  /** Draws one outline on axes over the screen. */
  static void ellipse(Plot plot, Outline outline, LabUnits units) {
    Centre centre = outline.centre;
    double[][] ring = ring(centre);
    line(
        plot,
        outline,
        Arrays.stream(ring[1]).map(units::length).toArray(),
        Arrays.stream(ring[0]).map(units::length).toArray(),
        1.2);
    plot.figure()
        .label(
            plot.x(units.length(centre.column().orElseThrow())),
            plot.y(units.length(centre.row().orElseThrow())),
            outline.label,
            0.5);
  }

  /** The rows, and then the columns, of points on a centre's outline, in pixels. */
  static double[][] ring(Centre centre) {
    double angle = Math.toRadians(centre.angle().orElseThrow());
    double[][] ring = new double[2][POINTS + 1];
    for (int i = 0; i <= POINTS; i++) {
      double turn = 2 * Math.PI * i / POINTS;
      double along = centre.sigmaMajor() * Math.cos(turn);
      double across = centre.sigmaMinor().orElseThrow() * Math.sin(turn);
      ring[0][i] = centre.row().orElseThrow() + along * Math.sin(angle) + across * Math.cos(angle);
      ring[1][i] =
          centre.column().orElseThrow() + along * Math.cos(angle) - across * Math.sin(angle);
    }
    return ring;
  }

  /** The columns that {@link #numbers} fills, after some others. */
  static String[] columns(String... first) {
    return Figure.joined(first, "row", "column", "sigma_major", "sigma_minor", "angle");
  }

  /** A centre in pixels and degrees, with NaN for what bars cannot show. */
  static List<Double> numbers(Centre centre) {
    return Stream.of(
            centre.row(),
            centre.column(),
            Optional.of(centre.sigmaMajor()),
            centre.sigmaMinor(),
            centre.angle())
        .map(value -> value.orElse(Double.NaN))
        .toList();
  }
}
