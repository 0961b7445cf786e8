package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.CellField;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.AtlasSummary;
import org.retigraph.pipeline.report.tables.LabUnits;

/** The atlas's figures of the whole population: its types and their properties. */
record TypeFigures(Atlas atlas, AtlasImages images) {
  /** More courses than this would only blacken their mean. */
  private static final int MOST_COURSES = 60;

  private LabUnits units() {
    return images.units();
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

  /** Each type's mosaic, if the stimulus shows places. All show the same part of the screen. */
  List<Figure> mosaics(List<List<CellProfile>> types) {
    List<Centre> all = atlas.cells().stream().flatMap(cell -> cell.centre().stream()).toList();
    return all.isEmpty()
        ? List.of()
        : types.stream().map(type -> mosaic(type, Mosaic.around(all, units()))).toList();
  }

  /** Each type's time course, unless the stimuli were still images. */
  List<Figure> courses(List<List<CellProfile>> types) {
    return images.hasTime() ? types.stream().map(this::course).toList() : List.of();
  }

  private Figure mosaic(List<CellProfile> type, Mosaic mosaic) {
    boolean doubtful = type.stream().anyMatch(cell -> cell.duplicate().isPresent());
    Figure figure =
        new Figure(
            "type-" + type.get(0).type().orElseThrow() + "-mosaic",
            "Each centre at one standard deviation."
                + (doubtful ? " Likely duplicates are dashed." : ""),
            Figure.SMALL,
            0,
            Mosaic.columns("cell"));
    List<Mosaic.Outline> outlines = new ArrayList<>();
    for (CellProfile cell : type) {
      Centre centre = cell.centre().orElseThrow();
      int colour = Colours.faded(colour(cell), 0.8);
      outlines.add(new Mosaic.Outline(centre, "", colour, cell.duplicate().isPresent()));
      figure.row(cell.id(), Mosaic.numbers(centre));
    }
    mosaic.draw(figure, title(type), outlines);
    return figure;
  }

  private Figure course(List<CellProfile> type) {
    Figure figure =
        new Figure(
            "type-" + type.get(0).type().orElseThrow() + "-time-course",
            "The mean time course. The faint ones are "
                + (type.size() > MOST_COURSES ? MOST_COURSES + " of " : "")
                + "the cells' own.",
            Figure.SMALL,
            210,
            "cell",
            "plane",
            images.lagColumn(),
            "weight");
    List<List<Courses.Course>> byCell =
        type.stream()
            .map(cell -> images.byPlane(cell.clearField().orElseThrow().filter(), colour(cell)))
            .toList();
    List<Courses.Course> drawn = new ArrayList<>();
    for (int plane : Rows.all(images.display().planes().size())) {
      Courses.Course first = byCell.get(0).get(plane);
      for (int k : Rows.thinned(Rows.all(type.size()), MOST_COURSES)) {
        double[] values = byCell.get(k).get(plane).values();
        drawn.add(new Courses.Course("", values, Colours.faded(first.colour(), 0.2), false));
      }
      double[] mean = new double[first.values().length];
      for (int k = 0; k < type.size(); k++) {
        double[] values = byCell.get(k).get(plane).values();
        Dense.addScaled(mean, 1.0 / type.size(), values);
        figure.rows(type.get(k).id(), first.name(), images.lags(), Figure.rounded(values));
      }
      drawn.add(new Courses.Course(first.name(), mean, first.colour(), true));
      figure.rows("", first.name(), images.lags(), Figure.rounded(mean));
    }
    images.courses().draw(figure, title(type), "weight", drawn);
    return figure;
  }

  /** The latency against the size and against the biphasic index, where cells have them. */
  List<Figure> properties() {
    return Stream.of(
            scatter(
                "diameter",
                units().pixelSize().isPresent() ? "diameter_um" : "diameter_pixels",
                "diameter (" + units().lengthUnit() + ")",
                field -> field.wholeCentre().map(units()::diameter)),
            scatter(
                "biphasic index",
                "biphasic_index",
                "biphasic index",
                field -> field.peak().flatMap(CellField.Peak::biphasicIndex)))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Figure> scatter(
      String name, String column, String label, Function<CellField, Optional<Double>> value) {
    double[] xs = byCell(field -> field.peak().map(peak -> units().lag(peak.latency())));
    double[] ys = byCell(value);
    int[] known = IntStream.range(0, xs.length).filter(c -> !Double.isNaN(xs[c] + ys[c])).toArray();
    if (known.length < 2) {
      return Optional.empty();
    }
    Figure figure =
        new Figure(
            "latency-and-" + name.replace(' ', '-'),
            "Each cell's " + name + " against its latency, in its type's colour.",
            Figure.NARROW,
            280,
            "cell",
            "type",
            "latency_" + units().lagUnit(),
            column);
    Plot plot =
        Plot.filling(
            figure,
            0,
            Axis.around("latency (" + units().lagUnit() + ")", Arrays.stream(Rows.pick(xs, known))),
            Axis.around(label, Arrays.stream(Rows.pick(ys, known))));
    for (int c : known) {
      CellProfile cell = atlas.cells().get(c);
      plot.dot(xs[c], ys[c], 2.8, Colours.faded(colour(cell), 0.7));
      figure.row(cell.id(), cell.type().orElseThrow(), xs[c], ys[c]);
    }
    return Optional.of(figure);
  }

  /** NaN for the cells that have no such value. */
  private double[] byCell(Function<CellField, Optional<Double>> value) {
    return atlas.cells().stream()
        .mapToDouble(cell -> cell.clearField().flatMap(value).orElse(Double.NaN))
        .toArray();
  }
}
