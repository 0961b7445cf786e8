package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Ink;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.stage.explain.FieldMap;

/**
 * One receptive field on the stimulus.
 *
 * @param prefix begins the figures' names
 */
record FieldFigures(FieldMap map, TimeScale time, String prefix) {

  private static final int MOST_LAGS = 8;
  private static final int MOST_CHANNELS = 6;
  private static final double LEFT = 76;
  private static final double BAR = 92;
  private static final double GAP = 8;

  /** A field with only one place has no map, and one with only one lag has no time course. */
  List<Figure> figures() {
    boolean timed = map.lags().length > 1;
    List<Figure> figures = new ArrayList<>();
    if (!timed || !map.uniform()) {
      figures.add(
          timed && Math.min(map.rows().length, map.columns().length) == 1 ? spaceTime() : maps());
    }
    if (timed) {
      figures.add(timeCourse());
    }
    return figures;
  }

  /** Of each kind, the strongest channels, in their own order. */
  private List<FieldMap.Layer> layers() {
    return map.layers().stream()
        .filter(
            layer ->
                ofItsKind(layer).filter(other -> other.strength() > layer.strength()).count()
                    < MOST_CHANNELS)
        .toList();
  }

  private Stream<FieldMap.Layer> ofItsKind(FieldMap.Layer layer) {
    return map.layers().stream().filter(other -> other.kind() == layer.kind());
  }

  private static String name(FieldMap.Kind kind) {
    return switch (kind) {
      case IMPORTANCE -> "importance";
      case LEADING -> "leading direction";
      case FEATURE_AVERAGE -> "features' average";
      case STIMULUS_AVERAGE -> "triggered average";
    };
  }

  private static String name(FieldMap.Layer layer) {
    return name(layer.kind()) + (layer.channel().isEmpty() ? "" : ": " + layer.channel());
  }

  private static String unit(FieldMap.Kind kind) {
    return kind == FieldMap.Kind.IMPORTANCE
        ? "share"
        : kind == FieldMap.Kind.LEADING ? "weight" : "deviations";
  }

  private boolean has(FieldMap.Kind kind) {
    return map.layers().stream().anyMatch(layer -> layer.kind() == kind);
  }

  /** What is drawn, and what its sign does and does not say. */
  private String meaning(String positive, String negative) {
    if (has(FieldMap.Kind.STIMULUS_AVERAGE)) {
      return "The spike-triggered average of the stimulus, in which every spike counts. "
          + positive
          + " is brighter than usual, and "
          + negative
          + " darker.";
    }
    String meaning =
        has(FieldMap.Kind.IMPORTANCE)
            ? (map.lags().length > 1 ? "Where and when" : "Where") + " the model uses its features."
            : "The features when the target fired.";
    if (has(FieldMap.Kind.LEADING) || has(FieldMap.Kind.FEATURE_AVERAGE)) {
      meaning +=
          " "
              + positive
              + " is where a larger feature goes with firing, and "
              + negative
              + " where a smaller one does.";
    }
    if (has(FieldMap.Kind.FEATURE_AVERAGE)) {
      meaning +=
          " The features' average is their mean at firing less their overall mean, and owes nothing"
              + " to the model.";
    }
    if (map.framesEach() > 1) {
      meaning +=
          " Each feature is filtered over the "
              + time.duration(map.framesEach())
              + " before its time here, so these signs and times are not the cell's polarity and"
              + " latency: a slow OFF cell can weigh ON features.";
    }
    return meaning;
  }

  /** Channels of one kind share a scale, so that they can be compared. */
  private Ink ink(FieldMap.Layer layer) {
    return Ink.of(
        ofItsKind(layer).flatMapToDouble(FieldMap.Layer::values),
        layer.kind() != FieldMap.Kind.IMPORTANCE,
        1);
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

  private Figure frame(String caption, double height) {
    return new Figure(
        prefix + "fields",
        meaning("Orange", "blue") + caption,
        Figure.WIDE,
        height,
        "map",
        "lag",
        "row",
        "column",
        "value");
  }

  private Figure maps() {
    List<FieldMap.Layer> layers = layers();
    int[] shown = shownLags();
    FrameSize size = map.size();
    double width = Math.min(230, (Figure.WIDE - LEFT - BAR) / shown.length - GAP);
    Box tile =
        FrameView.fitted(
            size, 0, 0, Math.min(230, width * Math.max(1, (double) size.height() / size.width())));
    double pitch = Math.max(104, tile.height()) + GAP;
    Figure figure =
        frame(
            shown.length > 1 ? " Times are before the response." : "", 54 + pitch * layers.size());
    for (int row = 0; row < layers.size(); row++) {
      FieldMap.Layer layer = layers.get(row);
      Ink ink = ink(layer);
      double top = 22 + row * pitch + (pitch - GAP - tile.height()) / 2;
      for (int k = 0; k < shown.length; k++) {
        FrameView view =
            new FrameView(
                figure,
                new Box(LEFT + k * (tile.width() + GAP), top, tile.width(), tile.height()),
                size);
        figure.add(ink.raster(gridBox(view), map.columns().length, layer.byLag().get(shown[k])));
        view.outline();
        addNumbers(figure, layer, shown[k]);
        if (row == 0 && shown.length > 1) {
          figure.label(view.box().centreX(), top - 11, time.duration(map.lags()[shown[k]]), 0.5);
        }
        if (k == 0) {
          view.pixelAxes(row == layers.size() - 1);
        }
      }
      figure.add(new Mark.Label(9, top + tile.height() / 2, name(layer.kind()), 0.5, true));
      figure.add(
          new Mark.Label(
              24, top + tile.height() / 2, Figure.clipped(layer.channel(), 16), 0.5, true));
      ink.bar(
          figure,
          new Box(LEFT + shown.length * (tile.width() + GAP) + 4, top, 10, tile.height()),
          unit(layer.kind()));
    }
    return figure;
  }

  private void addNumbers(Figure figure, FieldMap.Layer layer, int lag) {
    double[] values = layer.byLag().get(lag);
    for (int at = 0; at < values.length; at++) {
      figure.row(name(layer), map.lags()[lag], map.row(at), map.column(at), (float) values[at]);
    }
  }

  private Box gridBox(FrameView view) {
    double across =
        map.columns().length > 1 ? map.columns()[1] - map.columns()[0] : map.cell().width();
    double down = map.rows().length > 1 ? map.rows()[1] - map.rows()[0] : map.cell().height();
    return new Box(
        view.x(map.columns()[0] - across / 2),
        view.y(map.rows()[0] - down / 2),
        across * map.columns().length * view.scale(),
        down * map.rows().length * view.scale());
  }

  /** For bars, which vary along one side only: place against time. */
  private Figure spaceTime() {
    List<FieldMap.Layer> layers = layers();
    boolean across = map.rows().length == 1;
    int pixels = across ? map.size().width() : map.size().height();
    int[] lags = map.lags();
    double half = (lags[1] - lags[0]) / 2.0;
    Axis places = Axis.whole(across ? "column (px)" : "row (px)", -0.5, pixels - 0.5);
    Axis before =
        Axis.whole(
            time.lagAxis(lags).label(),
            time.lag(lags[lags.length - 1] + half),
            time.lag(lags[0] - half));
    Figure figure = frame("", 280 * Math.ceil(layers.size() / 2.0));
    for (int k = 0; k < layers.size(); k++) {
      FieldMap.Layer layer = layers.get(k);
      Plot plot =
          Plot.in(
              figure,
              new Box(480 * (k % 2), 280 * Math.floorDiv(k, 2) + 14, 390, 260),
              places,
              before);
      Box box = plot.box();
      figure.add(ink(layer).raster(box, layer.byLag().get(0).length, layer.values().toArray()));
      figure.label(box.centreX(), box.top() - 11, Figure.clipped(name(layer), 40), 0.5);
      ink(layer)
          .bar(figure, new Box(box.right() + 10, box.top(), 10, box.height()), unit(layer.kind()));
      IntStream.range(0, lags.length).forEach(lag -> addNumbers(figure, layer, lag));
    }
    return figure;
  }

  private Figure timeCourse() {
    int at = map.peak().at();
    List<FieldMap.Layer> layers = layers();
    Figure figure =
        new Figure(
            prefix + "time-course",
            map.uniform()
                ? meaning("Up", "down")
                : "The time course at the peak, row "
                    + Math.round(map.row(at))
                    + " and column "
                    + Math.round(map.column(at))
                    + ".",
            Figure.NARROW,
            240 + 17 * layers.size(),
            "map",
            "lag",
            "value");
    double[] lags = Arrays.stream(map.lags()).mapToDouble(time::lag).toArray();
    boolean signed = layers.get(layers.size() - 1).kind() != FieldMap.Kind.IMPORTANCE;
    Axis before = time.lagAxis(map.lags());
    Plot plot =
        Plot.filling(
            figure, layers.size(), before, Axis.of("share of the peak", signed ? -1.1 : 0, 1.1));
    plot.guide(before.from(), 0, before.to(), 0);
    for (int k = 0; k < layers.size(); k++) {
      FieldMap.Layer layer = layers.get(k);
      double most =
          Ink.of(ofItsKind(layer).flatMapToDouble(own -> Arrays.stream(own.course(at))), true, 1)
              .most();
      double[] course = Arrays.stream(layer.course(at)).map(value -> value / most).toArray();
      int colour = colour(layer, k);
      plot.line(lags, course, colour, false);
      plot.legend(k, name(layer), colour);
      for (int i = 0; i < lags.length; i++) {
        plot.dot(lags[i], course[i], colour);
        figure.row(name(layer), map.lags()[i], course[i]);
      }
    }
    return figure;
  }

  /** A colour plane must not be drawn in another's colour. */
  private static int colour(FieldMap.Layer layer, int line) {
    return switch (layer.channel()) {
      case "red" -> Colours.RED;
      case "green" -> Colours.series(2);
      case "blue" -> Colours.BLUE;
      default -> line == 0 ? Colours.INK : Colours.series(line + 1);
    };
  }
}
