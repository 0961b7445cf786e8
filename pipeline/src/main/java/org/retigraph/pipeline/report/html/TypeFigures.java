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
import org.retigraph.model.rate.atlas.Polarity;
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

  /** As in the maps, the first OFF type is blue and the first ON type orange. */
  private int colour(CellProfile cell) {
    List<Polarity> unused = new ArrayList<>(List.of(Polarity.OFF, Polarity.ON));
    int next = unused.size();
    for (List<CellProfile> type : atlas.types()) {
      Polarity own = type.get(0).clearField().orElseThrow().polarity();
      int series = !unused.remove(own) ? next++ : own == Polarity.OFF ? 0 : 1;
      if (type.get(0).type().equals(cell.type())) {
        return Colours.series(series);
      }
    }
    throw new IllegalArgumentException("cell " + cell.id() + " has no type");
  }

  private static String title(List<CellProfile> type) {
    return "Type %s: %s, %s"
        .formatted(
            type.get(0).type().orElseThrow(),
            type.get(0).clearField().orElseThrow().polarity().label(),
            AtlasSummary.count(type.size(), "cell", "cells"));
  }

  private boolean placed() {
    return atlas.cells().stream().anyMatch(cell -> cell.centre().isPresent());
  }

  /** The whole population at a glance: its mosaic, and its types' mean time courses. */
  List<Figure> overview() {
    List<CellProfile> all = atlas.types().stream().flatMap(List::stream).toList();
    List<Figure> figures = new ArrayList<>();
    if (placed()) {
      figures.add(
          mosaic(
              "mosaic",
              "",
              "Every clear receptive field at one standard deviation, in its type's colour. Choose"
                  + " one to open its card.",
              all));
    }
    if (images.hasTime() && images.display().planes().size() == 1) {
      figures.add(meanCourses());
    }
    return figures;
  }

  /**
   * A type's mosaic and time course, as far as the stimulus shows them. All show the same part of
   * the screen.
   */
  List<Figure> of(List<CellProfile> type) {
    List<Figure> figures = new ArrayList<>();
    if (placed()) {
      figures.add(
          mosaic(
              name(type, "mosaic"), title(type), "Each centre at one standard deviation.", type));
    }
    if (images.hasTime()) {
      figures.add(course(type));
    }
    return figures;
  }

  private static String name(List<CellProfile> type, String figure) {
    return "type-" + type.get(0).type().orElseThrow() + "-" + figure;
  }

  private Figure meanCourses() {
    Figure figure =
        new Figure(
            "types",
            "Each type's mean time course."
                + (atlas.cells().stream()
                        .flatMap(cell -> cell.clearField().stream())
                        .anyMatch(field -> field.polarity().isUnsigned())
                    ? " Where a type has no one polarity, its first lobe is drawn upwards."
                    : ""),
            Figure.NARROW,
            280,
            "type",
            images.lagColumn(),
            "weight");
    List<Courses.Course> courses = new ArrayList<>();
    for (List<CellProfile> type : atlas.types()) {
      double[] mean = mean(courses(type), 0);
      courses.add(new Courses.Course(title(type), mean, colour(type.get(0)), true));
      figure.rows(type.get(0).type().orElseThrow(), images.lags(), Figure.rounded(mean));
    }
    images.courses().draw(figure, "", "weight", courses);
    return figure;
  }

  /** By cell, and then by plane. */
  private List<List<Courses.Course>> courses(List<CellProfile> type) {
    return type.stream()
        .map(cell -> images.byPlane(cell.clearField().orElseThrow().filter(), colour(cell)))
        .toList();
  }

  private static double[] mean(List<List<Courses.Course>> byCell, int plane) {
    double[] mean = new double[byCell.get(0).get(plane).values().length];
    byCell.forEach(own -> Dense.addScaled(mean, 1.0 / byCell.size(), own.get(plane).values()));
    return mean;
  }

  private Figure mosaic(String name, String title, String caption, List<CellProfile> cells) {
    Mosaic mosaic = Mosaic.of(atlas, units());
    boolean doubtful = cells.stream().anyMatch(cell -> cell.duplicate().isPresent());
    Figure figure =
        new Figure(
            name,
            caption
                + (doubtful ? " Likely duplicates are dashed." : "")
                + mosaic.border(cells.get(0).centre().orElseThrow()),
            Figure.NARROW,
            0,
            Figure.joined(Mosaic.columns("cell"), "type"));
    units().addMicrometres(figure, "row", "column", "sigma_major", "sigma_minor");
    List<Mosaic.Outline> outlines = new ArrayList<>();
    for (CellProfile cell : cells) {
      Centre centre = cell.centre().orElseThrow();
      int colour = Colours.faded(colour(cell), 0.8);
      outlines.add(
          new Mosaic.Outline(
              centre, Optional.of(cell.id()), "", colour, cell.duplicate().isPresent()));
      figure.row(cell.id(), Mosaic.numbers(centre), cell.type().orElseThrow());
    }
    mosaic.draw(figure, title, outlines);
    return figure;
  }

  private Figure course(List<CellProfile> type) {
    Figure figure =
        new Figure(
            name(type, "time-course"),
            "The mean time course. The faint ones are "
                + (type.size() > MOST_COURSES ? MOST_COURSES + " of " : "")
                + "the cells' own.",
            Figure.NARROW,
            280,
            "cell",
            "plane",
            images.lagColumn(),
            "weight");
    List<List<Courses.Course>> byCell = courses(type);
    List<Courses.Course> drawn = new ArrayList<>();
    for (int plane : Rows.all(images.display().planes().size())) {
      Courses.Course first = byCell.get(0).get(plane);
      for (int k : Rows.thinned(Rows.all(type.size()), MOST_COURSES)) {
        double[] values = byCell.get(k).get(plane).values();
        drawn.add(new Courses.Course("", values, Colours.faded(first.colour(), 0.2), false));
      }
      double[] mean = mean(byCell, plane);
      for (int k = 0; k < type.size(); k++) {
        double[] values = byCell.get(k).get(plane).values();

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
      figure.ofCell(cell.id(), () -> plot.dot(xs[c], ys[c], 2.8, Colours.faded(colour(cell), 0.7)));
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
