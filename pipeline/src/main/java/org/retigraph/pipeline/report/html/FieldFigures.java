package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.stage.explain.FieldMap;

/**
 * A label model's field, or the average of the stimulus, with what its signs and times mean.
 *
 * @param prefix begins the figures' names
 */
record FieldFigures(FieldMap map, LabUnits units, String prefix) {

  private static final int MOST_LAGS = 8;
  private static final int MOST_CHANNELS = 6;

  /** A field with only one place has no map, and one with only one lag has no time course. */
  List<Figure> figures() {
    boolean timed = map.lags().length > 1;
    List<Figure> figures = new ArrayList<>();
    if (!timed || !map.uniform()) {
      figures.add(maps(timed && Math.min(map.rows().length, map.columns().length) == 1));
    }
    if (timed) {
      figures.add(timeCourse());
    }
    return figures;
  }

  /** What is drawn, and what its sign does and does not say. */
  private String meaning(String positive, String negative) {
    if (map.has(FieldMap.Kind.STIMULUS_AVERAGE)) {
      return "The spike-triggered average of the stimulus, in which every spike counts. "
          + positive
          + " is brighter than usual, and "
          + negative
          + " darker.";
    }
    String meaning =
        map.has(FieldMap.Kind.IMPORTANCE)
            ? (map.lags().length > 1 ? "Where and when" : "Where") + " the model uses its features."
            : "The features when the target fired.";
    if (map.has(FieldMap.Kind.LEADING) || map.has(FieldMap.Kind.FEATURE_AVERAGE)) {
      meaning +=
          " "
              + positive
              + " is where a larger feature goes with firing, and "
              + negative
              + " where a smaller one does.";
    }
    if (map.has(FieldMap.Kind.FEATURE_AVERAGE)) {
      meaning +=
          " The features' average is their mean at firing less their overall mean, and owes nothing"
              + " to the model.";
    }
    if (map.framesEach() > 1) {
      meaning +=
          " Each feature is filtered over the "
              + units.duration(map.framesEach())
              + " before its time here, so these signs and times are not the cell's polarity and"
              + " latency: a slow OFF cell can weigh ON features.";
    }
    return meaning;
  }

  /**
   * The positions of some lags around the peak, spread out if it is late, so that a rebound shows.
   */
  private int[] shownLags() {
    int all = map.lags().length;
    int peak = map.peak().lag();
    int step = Math.max(1, Math.min(all / MOST_LAGS, (peak + 1) / 2));
    int[] spaced = IntStream.iterate(peak % step, k -> k < all, k -> k + step).toArray();
    int first = Math.max(0, Math.min(spaced.length - MOST_LAGS, peak / step - 3));
    return Arrays.copyOfRange(spaced, first, Math.min(spaced.length, first + MOST_LAGS));
  }

  /** Takes whether the field varies along one side only, and is drawn against time. */
  private Figure maps(boolean bars) {
    int[] shown = bars ? Rows.all(map.lags().length) : shownLags();
    boolean timed = !bars && shown.length > 1;
    String caption = meaning("Orange", "blue") + (timed ? " Times are before the response." : "");
    Figure figure =
        new Figure(
            prefix + "fields", caption, Figure.WIDE, 0, "map", "lag", "row", "column", "value");
    units.addMilliseconds(figure);
    Maps maps = new Maps(map.withChannels(MOST_CHANNELS), units);
    if (bars) {
      maps.overTime(figure);
    } else {
      maps.byLag(figure, shown, timed);
    }
    for (FieldMap.Layer layer : maps.map().layers()) {
      for (int lag : shown) {
        float[] values = Figure.floats(layer.byLag().get(lag));
        figure.rows(
            layer.name(), map.lags()[lag], map.byPlace(map::row), map.byPlace(map::column), values);
      }
    }
    return figure;
  }

  private Figure timeCourse() {
    int at = map.peak().at();
    String caption =
        map.uniform()
            ? meaning("Up", "down")
            : "The time course at the peak, row %s and column %s."
                .formatted(Math.round(map.row(at)), Math.round(map.column(at)));
    Figure figure =
        new Figure(prefix + "time-course", caption, Figure.NARROW, 240, "map", "lag", "value");
    units.addMilliseconds(figure);
    List<Courses.Course> courses = new ArrayList<>();
    for (FieldMap.Layer layer : map.withChannels(MOST_CHANNELS).layers()) {
      DoubleStream ofKind =
          map.ofKind(layer.kind()).mapToDouble(own -> Courses.largest(own.course(at)));
      double[] shares = Courses.shares(layer.course(at), ofKind.max().orElseThrow());
      int colour = courses.isEmpty() ? Colours.INK : Colours.series(courses.size() + 1);
      courses.add(
          new Courses.Course(layer.name(), shares, Courses.colour(layer.channel(), colour), true));
      figure.rows(layer.name(), map.lags(), shares);
    }
    new Courses(Rows.asDoubles(map.lags()), units).draw(figure, "", "share of the peak", courses);
    return figure;
  }
}
