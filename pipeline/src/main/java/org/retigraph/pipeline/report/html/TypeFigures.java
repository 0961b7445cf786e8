package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.CellField;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.AtlasSummary;
import org.retigraph.pipeline.report.tables.AtlasUnits;

/** The atlas's figures of the whole population: its types and their properties. */
record TypeFigures(Atlas atlas, Panels panels) {
  /** More courses than this would only blacken their mean. */
  private static final int MOST_COURSES = 60;

  private static final int HEIGHT = 264;

  private AtlasUnits units() {
    return panels.units();
  }

  private static int colour(CellProfile cell) {
    return Colours.series(cell.type().orElseThrow() - 1);
  }

  private static String title(List<CellProfile> type) {
    return "Type %s: %s, %s"
        .formatted(
            type.get(0).type().orElseThrow(),
            type.get(0).clearField().orElseThrow().polarity().label(),
            AtlasSummary.count(type.size(), "cell", "cells"));
  }

  /** Each type's mosaic, if the stimulus shows places. */
  List<Figure> mosaics(List<List<CellProfile>> types) {
    Box part = covered();
    return panels.display().dimensions() == 0
        ? List.of()
        : types.stream().map(type -> mosaic(type, part)).toList();
  }

  /** Each type's time course, unless the stimuli were still images. */
  List<Figure> courses(List<List<CellProfile>> types) {
    return panels.hasTime() ? types.stream().map(this::course).toList() : List.of();
  }

  /** The part of the screen that holds all centres, with some room. */
  private Box covered() {
    DoubleSummaryStatistics ys = reach(Centre::row);
    DoubleSummaryStatistics xs = reach(Centre::column);
    return new Box(xs.getMin(), ys.getMin(), xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin());
  }

  private DoubleSummaryStatistics reach(Function<Centre, Optional<Double>> coordinate) {
    return atlas.cells().stream()
        .flatMap(cell -> cell.centre().stream())
        .flatMapToDouble(
            centre ->
                DoubleStream.of(-1.3, 1.3)
                    .map(side -> coordinate.apply(centre).orElse(0.0) + side * centre.sigmaMajor()))
        .summaryStatistics();
  }

  private Figure mosaic(List<CellProfile> type, Box part) {
    boolean doubtful = type.stream().anyMatch(cell -> cell.duplicate().isPresent());
    Figure figure =
        new Figure(
            "type-" + type.get(0).type().orElseThrow() + "-mosaic",
            "Each centre at one standard deviation."
                + (doubtful ? " Likely duplicates are dashed." : ""),
            Figure.SMALL,
            HEIGHT + 24,
            "cell",
            "row",
            "column",
            "sigma_major",
            "sigma_minor",
            "angle");
    Plot plot =
        panels.display().dimensions() == 2
            ? panels.screen(figure, new Box(56, 24, 236, HEIGHT - 42), part)
            : alongBars(figure, part, type.size());
    figure.label(plot.box().centreX(), plot.box().top() - 12, title(type), 0.5);
    for (int k = 0; k < type.size(); k++) {
      CellProfile cell = type.get(k);
      Centre centre = cell.centre().orElseThrow();
      if (centre.angle().isPresent()) {
        panels.ellipse(
            plot, centre, Colours.faded(colour(cell), 0.8), 1, cell.duplicate().isPresent());
      } else {
        double place = centre.row().or(centre::column).orElseThrow();
        double[] ends = {
          units().length(place - centre.sigma()), units().length(place + centre.sigma())
        };
        plot.line(ends, new double[] {k + 1, k + 1}, colour(cell), 2, cell.duplicate().isPresent());
      }
      figure.row(
          cell.id(),
          centre.row().orElse(Double.NaN),
          centre.column().orElse(Double.NaN),
          centre.sigmaMajor(),
          centre.sigmaMinor().orElse(Double.NaN),
          centre.angle().orElse(Double.NaN));
    }
    return figure;
  }

  private Plot alongBars(Figure figure, Box part, int cells) {
    boolean rows = panels.display().hasRows();
    return Plot.filling(
        figure,
        1,
        Axis.of(
                panels.lineLabel(),
                units().length(rows ? part.top() : part.left()),
                units().length(rows ? part.bottom() : part.right()))
            .thinned(),
        new Axis("cells", cells + 1, 0, Map.of()));
  }

  private Figure course(List<CellProfile> type) {
    Figure figure =
        new Figure(
            "type-" + type.get(0).type().orElseThrow() + "-time-course",
            "The mean time course. The faint ones are "
                + (type.size() > MOST_COURSES ? MOST_COURSES + " of " : "")
                + "the cells' own.",
            Figure.SMALL,
            HEIGHT - 40,
            "cell",
            "plane",
            panels.lagColumn(),
            "weight");
    Plot plot = Plot.filling(figure, 1, panels.lagAxis(), Panels.weightAxis("weight"));
    figure.label(plot.box().centreX(), plot.box().top() - 12, title(type), 0.5);
    plot.guide(0, 0, plot.horizontal().to(), 0);
    List<double[][]> all =
        type.stream()
            .map(cell -> cell.clearField().orElseThrow().filter().courses())
            .map(courses -> Panels.scaled(courses, Panels.largest(courses)))
            .toList();
    double[] lags = panels.lags();
    for (int plane : Rows.all(panels.display().planes().size())) {
      int colour = panels.planeColour(plane, colour(type.get(0)));
      for (int k : Rows.thinned(Rows.all(all.size()), MOST_COURSES)) {
        plot.line(lags, all.get(k)[plane], Colours.faded(colour, 0.2), 0.8, false);
      }
      double[] mean = new double[lags.length];
      for (int k = 0; k < all.size(); k++) {
        Dense.addScaled(mean, 1.0 / all.size(), all.get(k)[plane]);
        record(figure, type.get(k).id(), plane, all.get(k)[plane]);
      }
      plot.line(lags, mean, colour, 2.5, false);
      record(figure, "", plane, mean);
    }
    panels.planeLegend(plot);
    return figure;
  }

  private void record(Figure figure, Object name, int plane, double[] course) {
    double[] lags = panels.lags();
    for (int bin = 0; bin < lags.length; bin++) {
      figure.row(
          name,
          panels.display().planes().get(plane),
          Panels.rounded(lags[bin]),
          Panels.rounded(course[bin]));
    }
  }

  /** The latency against the size and against the biphasic index, where cells have them. */
  List<Figure> properties() {
    List<CellProfile> timed =
        atlas.cells().stream()
            .filter(cell -> cell.clearField().flatMap(CellField::peak).isPresent())
            .toList();
    List<Figure> figures = new ArrayList<>();
    List<CellProfile> sized =
        timed.stream()
            .filter(cell -> cell.field().flatMap(CellField::wholeCentre).isPresent())
            .toList();
    if (sized.size() > 1) {
      figures.add(
          scatter(
              sized,
              "diameter",
              units().pixelSize().isPresent() ? "diameter_um" : "diameter_pixels",
              "diameter (" + units().lengthUnit() + ")",
              field -> units().diameter(field.centre().orElseThrow())));
    }
    if (timed.size() > 1) {
      figures.add(
          scatter(
              timed,
              "biphasic_index",
              "biphasic_index",
              "biphasic index",
              field -> field.peak().orElseThrow().biphasicIndex()));
    }
    return figures;
  }

  private Figure scatter(
      List<CellProfile> cells,
      String name,
      String column,
      String label,
      ToDoubleFunction<CellField> value) {
    Figure figure =
        new Figure(
            "latency-and-" + name.replace('_', '-'),
            "Each cell's " + name.replace('_', ' ') + " against its latency, in its type's colour.",
            Figure.NARROW,
            280,
            "cell",
            "type",
            "latency_" + units().lagUnit(),
            column);
    List<CellField> fields = cells.stream().map(cell -> cell.clearField().orElseThrow()).toList();
    double[] xs =
        fields.stream()
            .mapToDouble(field -> units().lag(field.peak().orElseThrow().latency()))
            .toArray();
    double[] ys = fields.stream().mapToDouble(value).toArray();
    Plot plot =
        Plot.filling(
            figure,
            0,
            Axis.around("latency (" + units().lagUnit() + ")", Arrays.stream(xs)),
            Axis.around(label, Arrays.stream(ys)));
    for (int k = 0; k < xs.length; k++) {
      plot.dot(xs[k], ys[k], 2.8, Colours.faded(colour(cells.get(k)), 0.7));
      figure.row(cells.get(k).id(), cells.get(k).type().orElseThrow(), xs[k], ys[k]);
    }
    return figure;
  }
}
