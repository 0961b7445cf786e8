package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.FieldMap;
import org.retigraph.pipeline.stage.explain.FieldOutline;
import org.retigraph.pipeline.stage.explain.TriggeredAverage;

/** The receptive fields of many targets together: where they lie, and their time courses. */
final class MosaicFigures {

  /**
   * One target's field.
   *
   * @param outline empty if no Gaussian fits it
   * @param course of the stimulus's average at the field's peak; empty without a movie
   */
  private record Field(
      String target, Optional<FieldOutline> outline, Optional<TriggeredAverage.Course> course) {

    int sign() {
      return course.map(TriggeredAverage.Course::sign).orElse(0);
    }

    int colour() {
      return sign() == 0 ? Colours.INK : sign() > 0 ? Colours.RED : Colours.BLUE;
    }
  }

  private static final String SIGNS =
      " Orange is ON and blue is OFF, by the peak of the spike-triggered average (in the"
          + " strongest colour plane); black has no clear sign.";

  private MosaicFigures() {}

  /** Takes one model for each target that is predicted. */
  static List<Figure> of(List<SavedModel> models) {
    List<Field> fields = models.stream().flatMap(model -> field(model).stream()).toList();
    if (fields.isEmpty()) {
      return List.of();
    }
    SavedModel first = models.get(0);
    List<Figure> figures = new ArrayList<>();
    if (fields.stream().anyMatch(field -> field.outline().isPresent())) {
      figures.add(mosaic(fields, first.input().size().orElseThrow()));
    }
    first
        .explanation()
        .triggeredAverage()
        .filter(average -> average.lags().length > 1)
        .ifPresent(
            average -> figures.add(courses(fields, average.lags(), TimeScale.of(first.card()))));
    return figures;
  }

  /** How many of the models' fields may be cut off in time, if any are. */
  static Optional<String> edgeNote(List<SavedModel> models) {
    long count =
        models.stream()
            .filter(
                model -> !model.card().recipe().stills() && FieldNotes.cutOff(model.explanation()))
            .count();
    return Optional.of(
            "For "
                + count
                + " of the "
                + models.size()
                + " targets that are predicted, the model's field peaks at the edge of its window,"
                + " at the oldest lag. A longer window may predict them better.")
        .filter(unused -> count > 0);
  }

  /** The model's own map, which a correlated movie blurs less than it does the average. */
  private static Optional<Field> field(SavedModel model) {
    Optional<TriggeredAverage> average = model.explanation().triggeredAverage();
    return FieldMap.of(model.explanation()).stream()
        .findFirst()
        .or(() -> average.map(TriggeredAverage::map))
        .map(
            map ->
                new Field(
                    model.card().target(),
                    FieldOutline.of(map),
                    average.map(own -> course(own, map))));
  }

  /**
   * At the average's own peak, if that is clear. A model's grid may be coarser than a small field,
   * and then peaks beside it, where the average shows nothing.
   */
  private static TriggeredAverage.Course course(TriggeredAverage average, FieldMap ofModel) {
    FieldMap own = average.map();
    FieldMap map = average.standsOut(own.peak().value()) ? own : ofModel;
    int at = map.peak().at();
    return average.courseAt(map.row(at), map.column(at));
  }

  private static Figure mosaic(List<Field> fields, FrameSize size) {
    Box box = FrameView.fitted(size, 56, 12, Figure.NARROW - 72);
    Figure figure =
        new Figure(
            "mosaic",
            "The fields of the targets that are predicted, as their models see them. A ring has the"
                + " area of a fitted Gaussian at half its height; a field that none fits has no"
                + " ring."
                + SIGNS,
            Figure.NARROW,
            box.bottom() + 36,
            "target",
            "row",
            "column",
            "radius",
            "sign");
    FrameView view = new FrameView(figure, box, size);
    view.outline();
    view.pixelAxes(true);
    for (Field field : fields) {
      field
          .outline()
          .ifPresent(
              ring -> {
                double x = view.x(ring.column());
                double y = view.y(ring.row());
                figure.add(new Mark.Dot(x, y, ring.radius() * view.scale(), field.colour(), false));
                figure.label(
                    x, y, Figure.clipped(field.target().replaceFirst("^cells:", ""), 8), 0.5);
                figure.row(field.target(), ring.row(), ring.column(), ring.radius(), field.sign());
              });
    }
    return figure;
  }

  private static Figure courses(List<Field> fields, int[] lags, TimeScale time) {
    Figure figure =
        new Figure(
            "time-courses",
            "The time courses of the targets that are predicted: their spike-triggered averages,"
                + " each at its field's peak."
                + SIGNS,
            Figure.NARROW,
            280,
            "target",
            "lag",
            "value");
    Axis before = time.lagAxis(lags);
    Plot plot = Plot.filling(figure, 0, before, Axis.of("share of the peak", -1.1, 1.1));
    plot.guide(before.from(), 0, before.to(), 0);
    double[] xs = Arrays.stream(lags).mapToDouble(time::lag).toArray();
    for (Field field : fields) {
      double[] values = field.course().orElseThrow().values();
      double most = Math.max(Double.MIN_NORMAL, Math.abs(FieldMap.extreme(values)));
      double[] shares = Arrays.stream(values).map(value -> value / most).toArray();
      plot.line(xs, shares, Colours.faded(field.colour(), field.sign() == 0 ? 0.15 : 0.6), false);
      IntStream.range(0, lags.length)
          .forEach(k -> figure.row(field.target(), lags[k], (float) shares[k]));
    }
    return figure;
  }
}
