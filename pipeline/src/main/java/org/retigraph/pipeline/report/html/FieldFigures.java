package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Ink;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.FieldMap;
import org.retigraph.pipeline.stage.explain.Picture;

/** Receptive fields on the stimulus. */
final class FieldFigures {
  private static final int MOST_LAGS = 8;
  private static final double LEFT = 64;
  private static final double BAR = 92;
  private static final double GAP = 8;

  private FieldFigures() {}

  private record Layer(String name, String unit, List<double[]> maps, boolean signed) {}

  private static List<Layer> layers(FieldMap map) {
    return Stream.of(
            new Layer("importance", "share of M", map.importance(), false),
            new Layer("leading direction", "weight", map.leading(), true),
            new Layer("triggered average", "deviations", map.average(), true))
        .filter(layer -> !layer.maps().isEmpty())
        .toList();
  }

  static Figure maps(FieldMap map, Optional<Picture> backdrop) {
    List<Layer> layers = layers(map);
    int first =
        Math.max(0, Math.min(map.lags().length - MOST_LAGS, map.peak().lag() - MOST_LAGS / 2));
    int count = Math.min(MOST_LAGS, map.lags().length);
    double width = Math.min(230, (Figure.WIDE - LEFT - BAR) / count - GAP);
    Box tile =
        FrameView.fitted(
            map.size(),
            0,
            0,
            map.size().width() >= map.size().height()
                ? width
                : Math.min(230, width * map.size().height() / map.size().width()));
    double pitch = Math.max(104, tile.height()) + GAP;
    Figure figure =
        new Figure(
            "fields",
            "Where and when the stimulus matters, over one of its frames; lag 0 is the newest"
                + " frame. "
                + (map.average().isEmpty()
                    ? ""
                    : "Orange is where brightening goes with firing, and blue where darkening does."
                        + " The triggered average owes nothing to the model."),
            Figure.WIDE,
            54 + pitch * layers.size(),
            "map",
            "lag",
            "row",
            "column",
            "value");
    for (int row = 0; row < layers.size(); row++) {
      Layer layer = layers.get(row);
      Ink ink =
          Ink.of(
              layer.maps().stream().flatMapToDouble(Arrays::stream),
              layer.signed(),
              layer.signed() ? 0.65 : 0.8);
      double top = 22 + row * pitch + (pitch - GAP - tile.height()) / 2;
      for (int k = 0; k < count; k++) {
        FrameView view =
            new FrameView(
                figure,
                new Box(LEFT + k * (tile.width() + GAP), top, tile.width(), tile.height()),
                map.size());
        view.show(backdrop, true);
        double[] values = layer.maps().get(first + k);
        figure.add(ink.raster(gridBox(map, view), map.columns().length, values));
        int lag = map.lags()[first + k];
        IntStream.range(0, values.length)
            .forEach(
                at ->
                    figure.row(layer.name(), lag, map.row(at), map.column(at), (float) values[at]));
        if (row == 0) {
          figure.label(
              view.box().centreX(), top - 11, "lag " + lag + (k == 0 ? " (frames)" : ""), 0.5);
        }
        if (k == 0) {
          pixelAxes(view, row == layers.size() - 1);
        }
      }
      figure.add(new Mark.Label(9, top + tile.height() / 2, layer.name(), 0.5, true));
      ink.bar(
          figure,
          new Box(LEFT + count * (tile.width() + GAP) + 4, top, 10, tile.height()),
          layer.unit());
    }
    return figure;
  }

  private static Box gridBox(FieldMap map, FrameView view) {
    double across =
        map.columns().length > 1 ? map.columns()[1] - map.columns()[0] : map.cell().width();
    double down = map.rows().length > 1 ? map.rows()[1] - map.rows()[0] : map.cell().height();
    return new Box(
        view.x(map.columns()[0] - across / 2),
        view.y(map.rows()[0] - down / 2),
        across * map.columns().length * view.scale(),
        down * map.rows().length * view.scale());
  }

  private static void pixelAxes(FrameView view, boolean bottom) {
    Figure figure = view.figure();
    Box box = view.box();
    figure.label(box.left() - 4, box.top() + 5, "0", 1);
    figure.label(box.left() - 4, box.bottom() - 5, Integer.toString(view.size().height() - 1), 1);
    figure.add(new Mark.Label(box.left() - 32, box.centreY(), "row (px)", 0.5, true));
    if (bottom) {
      figure.label(box.left(), box.bottom() + 10, "0", 0);
      figure.label(box.right(), box.bottom() + 10, Integer.toString(view.size().width() - 1), 1);
      figure.label(box.centreX(), box.bottom() + 24, "column (px)", 0.5);
    }
  }

  static Figure timeCourse(FieldMap map) {
    int at = map.peak().at();
    List<Layer> layers = layers(map);
    Figure figure =
        new Figure(
            "time-course",
            "The time course at the field's peak, row "
                + Axis.number(map.row(at), 4)
                + " and column "
                + Axis.number(map.column(at), 4)
                + ".",
            Figure.NARROW,
            240 + 17 * layers.size(),
            "map",
            "lag",
            "value");
    double[] lags = Rows.asDoubles(map.lags());
    Plot plot =
        Plot.filling(
            figure,
            layers.size(),
            Axis.whole(
                "lag (frames before the response)", lags[0] - 0.3, lags[lags.length - 1] + 0.3),
            Axis.of(
                "share of its own peak", layers.get(layers.size() - 1).signed() ? -1.1 : 0, 1.1));
    plot.guide(lags[0] - 1, 0, lags[lags.length - 1] + 1, 0);
    for (int k = 0; k < layers.size(); k++) {
      Layer layer = layers.get(k);
      double most = Ink.of(layer.maps().stream().mapToDouble(values -> values[at]), true, 1).most();
      double[] course = layer.maps().stream().mapToDouble(values -> values[at] / most).toArray();
      int colour = Colours.series(k + 2);
      plot.line(lags, course, colour, false);
      plot.legend(k, layer.name(), colour);
      IntStream.range(0, lags.length)
          .forEach(
              i -> {
                plot.dot(lags[i], course[i], colour);
                figure.row(layer.name(), map.lags()[i], course[i]);
              });
    }
    return figure;
  }

  /**
   * Each model's field as a ring with the area over which it is at least half as strong as its
   * peak.
   */
  static Optional<Figure> mosaic(List<SavedModel> models) {
    Map<String, FieldMap> maps = new LinkedHashMap<>();
    models.forEach(
        model ->
            FieldMap.of(model.explanation()).stream()
                .limit(1)
                .forEach(map -> maps.putIfAbsent(model.card().target(), map)));
    if (maps.isEmpty()) {
      return Optional.empty();
    }
    FrameSize size = maps.values().iterator().next().size();
    Box box = FrameView.fitted(size, 56, 12, Figure.NARROW - 72);
    Figure figure =
        new Figure(
            "mosaic",
            "The receptive fields of the targets that beat the controls, at half their peak. Orange"
                + " fields prefer brightening and blue ones darkening; black ones have no sign.",
            Figure.NARROW,
            box.bottom() + 36,
            "target",
            "row",
            "column",
            "radius",
            "sign");
    FrameView view = new FrameView(figure, box, size);
    Explanation any = models.get(0).explanation();
    view.show(any.samples().stream().findFirst().flatMap(any::picture), true);
    pixelAxes(view, true);
    maps.forEach(
        (target, map) -> {
          double[] field = map.field().get(map.peak().lag());
          double peak = field[map.peak().at()];
          int[] strong =
              IntStream.range(0, field.length)
                  .filter(at -> at == map.peak().at() || field[at] / peak >= 0.5)
                  .toArray();
          double row = Arrays.stream(strong).mapToDouble(map::row).average().orElseThrow();
          double column = Arrays.stream(strong).mapToDouble(map::column).average().orElseThrow();
          double radius =
              Math.sqrt(strong.length * map.cell().width() * map.cell().height() / Math.PI);
          int sign = map.field().equals(map.importance()) ? 0 : (int) Math.signum(peak);
          figure.add(
              new Mark.Dot(
                  view.x(column),
                  view.y(row),
                  radius * view.scale(),
                  sign == 0 ? Colours.INK : sign > 0 ? Colours.RED : Colours.BLUE,
                  false));
          figure.label(
              view.x(column),
              view.y(row),
              Figure.clipped(target.replaceFirst("^cells:", ""), 8),
              0.5);
          figure.row(target, row, column, radius, sign);
        });
    return Optional.of(figure);
  }
}
