package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.FieldMap;
import org.retigraph.pipeline.stage.explain.TriggeredAverage;

/** The receptive fields of many targets together: where they lie, and their time courses. */
final class MosaicFigures {

  /**
   * One target's field.
   *
   * @param centre empty if no Gaussian fits it
   * @param course of the stimulus's average at the field's peak; empty without a movie
   */
  private record Field(
      String target,
      Optional<String> cell,
      Optional<Centre> centre,
      Optional<TriggeredAverage.Course> course) {

    int sign() {
      return course.map(TriggeredAverage.Course::sign).orElse(0);
    }

    int colour() {
      return sign() == 0 ? Colours.INK : sign() > 0 ? Colours.RED : Colours.BLUE;
    }
  }

  private static final String SIGNS =
      " Orange is ON and blue is OFF, by the peak of the spike-triggered average (in the"
          + " strongest colour plane); black or grey has no clear sign.";

  private MosaicFigures() {}

  /** Takes one model for each target that is predicted. */
  static List<Figure> of(List<SavedModel> models) {
    List<Field> fields = models.stream().flatMap(model -> field(model).stream()).toList();
    if (fields.isEmpty()) {
      return List.of();
    }
    SavedModel first = models.get(0);
    LabUnits units = LabUnits.of(first.card());
    List<Figure> figures = new ArrayList<>();
    if (fields.stream().anyMatch(field -> field.centre().isPresent())) {
      figures.add(mosaic(fields, first.input().size().orElseThrow(), units));
    }
    first
        .explanation()
        .triggeredAverage()
        .filter(average -> average.lags().length > 1)
        .ifPresent(average -> figures.add(courses(fields, average.lags(), units)));
    return figures;
  }

  /** The model's own map, which a correlated movie blurs less than it does the average. */
  private static Optional<Field> field(SavedModel model) {
    Optional<TriggeredAverage> average = model.explanation().triggeredAverage();
    Optional<String> cell =
        model
            .card()
            .training()
            .map(ModelCard.Training::targetCells)
            .filter(ids -> ids.size() == 1 && model.card().target().equals("cells:" + ids.get(0)))
            .map(ids -> ids.get(0));
    Optional<FieldMap> ofModel = FieldMap.of(model.explanation()).stream().findFirst();
    return ofModel
        .or(() -> average.map(TriggeredAverage::map))
        .map(
            map ->
                new Field(
                    model.card().target(),
                    cell,
                    map.centre(),
                    average.map(own -> FieldNotes.course(own, ofModel))));
  }

  private static Figure mosaic(List<Field> fields, FrameSize size, LabUnits units) {
    List<Centre> centres = fields.stream().flatMap(field -> field.centre.stream()).toList();
    Mosaic mosaic = Mosaic.around(centres, new Box(-0.5, -0.5, size.width(), size.height()), units);
    String caption =
        "The fields of the targets that are predicted, as their models see them. An outline is a"
            + " fitted Gaussian at one standard deviation; a field that none fits has none."
            + mosaic.border(centres.get(0))
            + SIGNS;
    Figure figure =
        new Figure("mosaic", caption, Figure.NARROW, 0, Mosaic.columns("target", "sign"));
    List<Mosaic.Outline> outlines = new ArrayList<>();
    for (Field field : fields) {
      if (field.centre.isPresent()) {
        String label = Figure.clipped(field.target.replaceFirst("^cells:", ""), 8);
        outlines.add(
            new Mosaic.Outline(field.centre.get(), field.cell, label, field.colour(), false));
        figure.row(field.target, field.sign(), Mosaic.numbers(field.centre.get()));
      }
    }
    mosaic.draw(figure, "", outlines);
    return figure;
  }

  private static Figure courses(List<Field> fields, int[] lags, LabUnits units) {
    String caption =
        "The time courses of the targets that are predicted: their spike-triggered averages, each"
            + " at its field's peak."
            + SIGNS;
    Figure figure =
        new Figure("time-courses", caption, Figure.NARROW, 280, "target", "lag", "value");
    units.addMilliseconds(figure);
    List<Courses.Course> courses = new ArrayList<>();
    for (Field field : fields) {
      double[] values = field.course().orElseThrow().values();
      double[] shares = Courses.shares(values, Courses.largest(values));
      int colour = Colours.faded(field.colour(), field.sign() == 0 ? 0.15 : 0.7);
      courses.add(new Courses.Course("", shares, colour, false));
      figure.rows(field.target(), lags, Figure.floats(shares));
    }
    new Courses(Rows.asDoubles(lags), units).draw(figure, "", "share of the peak", courses);
    return figure;
  }
}
