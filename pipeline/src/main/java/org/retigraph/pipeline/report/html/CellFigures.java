package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.atlas.CellField;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.model.rate.atlas.Polarity;
import org.retigraph.model.rate.atlas.SpaceTimeImage;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.stage.explain.FieldMap;

/** What a cell's card shows of its receptive field. */
record CellFigures(AtlasImages images, CellField field) {
  private static final int HEIGHT = 250;

  private Display display() {
    return images.display();
  }

  private LabUnits units() {
    return images.units();
  }

  /** Its map, its time course and its nonlinearity, as far as the stimulus shows them. */
  List<Figure> properties() {
    List<Figure> figures = new ArrayList<>();
    if (display().dimensions() > 0) {
      figures.add(display().dimensions() == 2 ? map() : bars());
    }
    if (images.hasTime()) {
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

  private String ifOnOff() {
    return switch (field.polarity()) {
      case ON_OFF -> " Its opposite excites the cell too.";
      case SUPPRESSED -> " Both it and its opposite suppress the cell.";
      default -> "";
    };
  }

  private Figure map() {
    boolean both = field.polarity().isUnsigned();
    String caption =
        (both
                ? "How much the rate depends on each place, in either polarity."
                : "The model's receptive field, which its fit has smoothed. Brightening excites"
                    + " where it is orange, and darkening where it is blue"
                    + inPlane()
                    + ".")
            + (field.centre().isPresent()
                ? " The outline is the Gaussian at one standard deviation."
                : "")
            + (field.triggeredAverage().isPresent()
                ? " Check it against the spike-triggered average."
                : "");
    Figure figure = new Figure("field", caption, Figure.SMALL, HEIGHT, images.columns());
    // The stored map is positive at its centre, and an OFF cell's sign is in its course.
    FieldMap map =
        FieldMap.of(
            field.filter(),
            display(),
            both ? FieldMap.Kind.SENSITIVITY : FieldMap.Kind.FILTER,
            field.polarity() == Polarity.OFF ? -1 : 1);
    Plot plot = new Maps(map, units()).alone(figure);
    field
        .centre()
        .map(centre -> new Mosaic.Outline(centre, Optional.empty(), "", Colours.INK, false))
        .ifPresent(outline -> Mosaic.ellipse(plot, outline, units()));
    images.record(figure, List.of(), map, List.of());
    field
        .centre()
        .map(Mosaic::ring)
        .ifPresent(
            ring ->
                figure.rows("outline", "", Figure.rounded(ring[0]), Figure.rounded(ring[1]), ""));
    return figure;
  }

  private Figure bars() {
    String caption =
        "The leading filter" + inPlane() + ", positive in orange and negative in blue." + ifOnOff();
    Figure figure = new Figure("field", caption, Figure.SMALL, HEIGHT, images.columns());
    FieldMap map = FieldMap.of(field.filter(), display(), FieldMap.Kind.FILTER, 1);
    drawAllLags(figure, new Maps(map, units()));
    images.record(figure, List.of(), map, List.of());
    return figure;
  }

  private void drawAllLags(Figure figure, Maps maps) {
    if (display().dimensions() == 1 && images.hasTime()) {
      maps.overTime(figure);
    } else {
      maps.byLag(figure, Rows.all(maps.map().lags().length), images.hasTime());
    }
  }

  private Figure timeCourse() {
    Optional<CellField.Peak> peak = field.peak().filter(unused -> field.clear());
    String caption =
        "The time course."
            + ifOnOff()
            + (peak.isPresent() ? " The dashed line is the latency." : "");
    return courses("time-course", caption, field.filter(), peak);
  }

  private Figure courses(
      String name, String caption, SpaceTimeImage image, Optional<CellField.Peak> peak) {
    Figure figure =
        new Figure(name, caption, Figure.SMALL, HEIGHT, "plane", images.lagColumn(), "weight");
    List<Courses.Course> courses = images.byPlane(image, Colours.INK);
    Plot plot = images.courses().draw(figure, "", "weight", courses);
    peak.map(own -> units().lag(own.latency())).ifPresent(lag -> plot.guide(lag, -2, lag, 2));
    courses.forEach(own -> figure.rows(own.name(), images.lags(), Figure.rounded(own.values())));
    return figure;
  }

  private Figure nonlinearity() {
    CellField.ResponseCurve curve = field.nonlinearity();
    double[] drives = Floats.widen(curve.drives());
    double[] fitted = units().rates(Floats.widen(curve.fitted()));
    double[] recorded = units().rates(Floats.widen(curve.recorded()));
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
            Axis.withZero(units().rateUnit(), fitted, recorded));
    plot.line(drives, fitted, Colours.BLUE, 2, false);
    plot.dots(drives, recorded, 2.5, bin -> Colours.INK);
    figure.rows(Figure.rounded(drives), Figure.rounded(fitted), Figure.rounded(recorded));
    return figure;
  }

  /** The plain triggered average, by which to check the model's map and time course. */
  List<Figure> triggeredAverage() {
    List<Figure> figures = new ArrayList<>();
    Optional<SpaceTimeImage> average =
        field.triggeredAverage().map(own -> own.beside(field.filter(), display()));
    if (average.isPresent() && display().dimensions() == 2) {
      Figure figure =
          new Figure(
              "triggered-average",
              "The plain spike-triggered average, with its lags weighed by the model's time course."
                  + " A correlated movie blurs it.",
              Figure.SMALL,
              HEIGHT,
              images.columns());
      FieldMap map =
          FieldMap.of(
              average.get(),
              display(),
              FieldMap.Kind.FILTER,
              field.polarity() == Polarity.OFF ? -1 : 1);
      new Maps(map, units()).alone(figure);
      images.record(figure, List.of(), map, List.of());
      figures.add(figure);
    }
    if (average.isPresent() && images.hasTime()) {
      figures.add(
          courses(
              "triggered-course",
              "The time course of the plain spike-triggered average.",
              average.get(),
              Optional.empty()));
    }
    return figures;
  }

  /** The model's answers to spots, gratings and a chirp, and the stimulus that excites it most. */
  List<Figure> answers() {
    List<Figure> figures = new ArrayList<>();
    field.answers().ifPresent(own -> figures.addAll(new AnswerFigures(own, units()).all()));
    figures.add(strongest());
    return figures;
  }

  private Figure strongest() {
    boolean frames = display().dimensions() == 2;
    Figure figure =
        new Figure(
            "strongest-stimulus",
            "The stimulus that excites the model most, at about the contrast that the movie reaches"
                + inPlane()
                + ". It gives "
                + Axis.number(units().rate(field.strongestRate()), 2)
                + " "
                + units().rateUnit()
                + (frames && images.hasTime() ? ". Times are before the response." : "."),
            frames && images.hasTime() ? Figure.WIDE : Figure.SMALL,
            frames ? 0 : HEIGHT,
            images.columns());
    Maps maps = images.stimulus(field.strongest());
    List<Courses.Course> courses = images.byPlane(field.strongest(), Colours.INK);
    if (display().dimensions() > 0) {
      drawAllLags(figure, maps);
    } else {
      images.courses().draw(figure, "", "contrast", courses);
    }
    images.record(figure, List.of(), maps.map(), courses);
    return figure;
  }
}
