package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.model.rate.atlas.CellField;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.model.rate.atlas.Polarity;
import org.retigraph.model.rate.atlas.SpaceTimeImage;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Ink;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.AtlasUnits;

/** What a cell's card shows of its receptive field. */
record CellFigures(Panels panels, CellField field) {
  private static final int HEIGHT = 250;
  private static final Ink SIGNED = new Ink(127, true, 1);
  private static final Ink SIZES = new Ink(127, false, 1);

  private Display display() {
    return panels.display();
  }

  private AtlasUnits units() {
    return panels.units();
  }

  /** Its map, its time course and its nonlinearity, as far as the stimulus shows them. */
  List<Figure> properties() {
    List<Figure> figures = new ArrayList<>();
    if (display().dimensions() > 0) {
      figures.add(display().dimensions() == 2 ? map() : bars());
    }
    if (panels.hasTime()) {
      figures.add(timeCourse());
    }
    figures.add(nonlinearity());
    return figures;
  }

  /** All images of a cell are of the plane that leads in its filter. */
  private String inPlane() {
    return display().planes().size() > 1 && display().dimensions() > 0
        ? ", in the plane " + display().planes().get(field.filter().leadingPlane())
        : "";
  }

  private Figure map() {
    boolean both = field.polarity() == Polarity.ON_OFF;
    Figure figure =
        new Figure(
            "field",
            (both
                    ? "How much the rate depends on each place, in either polarity."
                    : "The receptive field: brightening excites where it is orange, and darkening"
                        + " where it is blue"
                        + inPlane()
                        + ".")
                + (field.centre().isPresent()
                    ? " The outline is the Gaussian at one standard deviation."
                    : ""),
            Figure.SMALL,
            HEIGHT,
            panels.sketchColumns());
    SpaceTimeImage sketch =
        field.polarity() == Polarity.OFF ? field.filter().withImagesNegated() : field.filter();
    Plot plot =
        panels.screen(figure, new Box(56, 10, 236, HEIGHT - 52), Panels.extent(sketch.patch()));

    figure.add(
        Panels.image(
            plot.box(),
            sketch.patch().columns(),
            sketch.images().get(0),
            (both ? SIZES : SIGNED)::colour));
    field.centre().ifPresent(centre -> panels.ellipse(plot, centre, Colours.INK, 1.5, false));
    panels.record(figure, sketch, new double[0][]);
    return figure;
  }

  private Figure bars() {
    Figure figure =
        new Figure(
            "field",
            "The leading filter"
                + inPlane()
                + ", positive in orange and negative in blue."
                + (field.polarity() == Polarity.ON_OFF
                    ? " Its opposite excites the cell too."
                    : ""),
            Figure.SMALL,
            HEIGHT,
            panels.sketchColumns());
    Plot plot = panels.spaceTimeAxes(figure, field.filter());
    figure.add(panels.spaceTime(plot.box(), field.filter(), SIGNED::colour));
    panels.record(figure, field.filter(), new double[0][]);
    return figure;
  }

  private Figure timeCourse() {
    Optional<CellField.Peak> peak = field.peak().filter(unused -> field.clear());
    Figure figure =
        new Figure(
            "time-course",
            "The time course"
                + (field.polarity() == Polarity.ON_OFF
                    ? ". Its opposite excites the cell too."
                    : ".")
                + (peak.isPresent() ? " The dashed line is the latency." : ""),
            Figure.SMALL,
            HEIGHT,
            "plane",
            panels.lagColumn(),
            "weight");
    Plot plot = courses(figure, field.filter(), "weight");
    peak.map(own -> units().lag(own.latency())).ifPresent(lag -> plot.guide(lag, -2, lag, 2));
    double[][] courses = scaled(field.filter());
    for (int plane = 0; plane < courses.length; plane++) {
      for (int bin = 0; bin < display().bins(); bin++) {
        figure.row(
            display().planes().get(plane),
            Panels.rounded(panels.lags()[bin]),
            Panels.rounded(courses[plane][bin]));
      }
    }
    return figure;
  }

  private static double[][] scaled(SpaceTimeImage sketch) {
    return Panels.scaled(sketch.courses(), Panels.largest(sketch.courses()));
  }

  private Plot courses(Figure figure, SpaceTimeImage sketch, String label) {
    Plot plot = Plot.filling(figure, 0, panels.lagAxis(), Panels.weightAxis(label));
    plot.segment(0, 0, plot.horizontal().to(), 0, Colours.FAINT);
    double[][] courses = scaled(sketch);
    for (int plane = 0; plane < courses.length; plane++) {
      plot.line(panels.lags(), courses[plane], panels.planeColour(plane, Colours.INK), 2, false);
    }
    panels.planeLegend(plot);
    return plot;
  }

  private Figure nonlinearity() {
    CellField.ResponseCurve curve = field.nonlinearity();
    double[] drives = Panels.doubles(curve.drives());
    double[][] rates =
        Panels.scaled(new float[][] {curve.fitted(), curve.recorded()}, 1 / units().rate(1));
    Figure figure =
        new Figure(
            "nonlinearity",
            "The rate against the stimulus as seen through the leading filter, in training frames:"
                + " the model's as a line, and the recorded one as dots.",
            Figure.SMALL,
            HEIGHT,
            "filtered_stimulus",
            "fitted",
            "recorded");
    Plot plot =
        Plot.filling(
            figure,
            0,
            Axis.around("filtered stimulus (s.d.)", Arrays.stream(drives)),
            Axis.around(
                units().rateUnit(),
                Stream.of(new double[1], rates[0], rates[1]).flatMapToDouble(Arrays::stream)));
    plot.line(drives, rates[0], Colours.BLUE, 2, false);
    for (int bin = 0; bin < drives.length; bin++) {
      plot.dot(drives[bin], rates[1][bin], 2.5, Colours.INK);
      figure.row(
          Panels.rounded(drives[bin]),
          Panels.rounded(rates[0][bin]),
          Panels.rounded(rates[1][bin]));
    }
    return figure;
  }

  /** The stimulus that excites the cell most. */
  Figure strongest() {
    SpaceTimeImage sketch = field.strongest();
    boolean frames = display().dimensions() == 2;
    Figure figure =
        new Figure(
            "strongest-stimulus",
            "The stimulus that excites the model most, at a contrast that the movie reaches"
                + inPlane()
                + ". It gives "
                + Axis.number(units().rate(field.strongestRate()), 2)
                + " "
                + units().rateUnit()
                + ".",
            frames ? Figure.NARROW : Figure.SMALL,
            frames ? side(sketch) + (panels.hasTime() ? 42 : 8) : HEIGHT,
            panels.sketchColumns());
    if (frames) {
      strip(figure, sketch);
    } else if (display().dimensions() == 1) {
      figure.add(
          panels.spaceTime(panels.spaceTimeAxes(figure, sketch).box(), sketch, Panels::grey));
    } else {
      courses(figure, sketch, "contrast");
    }
    panels.record(figure, sketch, scaled(sketch));
    return figure;
  }

  private static double side(SpaceTimeImage sketch) {
    return Math.min(110, (Figure.NARROW - 4.0) / sketch.images().size() - 4);
  }

  /** The frames in the order in which they would be shown. */
  private void strip(Figure figure, SpaceTimeImage sketch) {
    int count = sketch.images().size();
    double side = side(sketch);
    Box part = Panels.extent(sketch.patch());
    for (int k = 0; k < count; k++) {
      Box box =
          Panels.fitted(
              new Box(4 + (count - 1 - k) * (side + 4), 4, side, side),
              part.width(),
              part.height());
      figure.add(Panels.image(box, sketch.patch().columns(), sketch.images().get(k), Panels::grey));
      if (panels.hasTime()) {
        figure.label(
            box.centreX(), side + 15, units().lagText(display().lags()[sketch.bins()[k]]), 0.5);
      }
    }
    if (panels.hasTime()) {
      figure.label(4, side + 33, panels.lagAxis().label(), 0);
    }
  }
}
