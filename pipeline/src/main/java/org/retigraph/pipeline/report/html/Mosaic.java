package org.retigraph.pipeline.report.html;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;

/**
 * Draws the centres of fields on the screen, each at one standard deviation of its Gaussian.
 *
 * @param part of the screen that is shown, in the movie's pixels
 */
record Mosaic(Box part, LabUnits units) {
  private static final int POINTS = 32;

  /**
   * One centre.
   *
   * @param label to write in its middle; may be empty
   */
  record Outline(Centre centre, String label, int colour, boolean dashed) {}

  /** Over the part of the screen that holds some centres, with some room. */
  static Mosaic around(List<Centre> centres, LabUnits units) {
    DoubleSummaryStatistics ys = reach(centres, Centre::row);
    DoubleSummaryStatistics xs = reach(centres, Centre::column);
    return new Mosaic(
        new Box(xs.getMin(), ys.getMin(), xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin()),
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
      outlines.forEach(outline -> ellipse(plot, outline, units));
    } else {
      figure.growTo(figure.width());
      Axis places = Maps.alongBars(part, units, first.column().isPresent());
      plot = Plot.filling(figure, 1, places, new Axis("cells", outlines.size(), -1, Map.of()));
      for (int k = 0; k < outlines.size(); k++) {
        Outline own = outlines.get(k);
        double place = units.length(own.centre.row().or(own.centre::column).orElseThrow());
        double sigma = units.length(own.centre.sigma());
        double[] ends = {place - sigma, place + sigma};
        plot.line(ends, new double[] {k, k}, own.colour, 2, own.dashed);
      }
    }
    plot.title(title);
    return plot;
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
    double angle = Math.toRadians(centre.angle().orElseThrow());
    double x = units.length(centre.column().orElseThrow());
    double y = units.length(centre.row().orElseThrow());
    double[] xs = new double[POINTS + 1];
    double[] ys = new double[xs.length];
    for (int i = 0; i < xs.length; i++) {
      double turn = 2 * Math.PI * i / POINTS;
      double along = units.length(centre.sigmaMajor()) * Math.cos(turn);
      double across = units.length(centre.sigmaMinor().orElseThrow()) * Math.sin(turn);
      xs[i] = x + along * Math.cos(angle) - across * Math.sin(angle);
      ys[i] = y + along * Math.sin(angle) + across * Math.cos(angle);
    }
    plot.line(xs, ys, outline.colour, 1.2, outline.dashed);
    plot.figure().label(plot.x(x), plot.y(y), outline.label, 0.5);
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
