package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Ink;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.stage.explain.FieldMap;

/** Draws a field on the screen: a row of maps for each layer, or for bars, place against time. */
record Maps(FieldMap map, LabUnits units) {
  private static final double LONGEST_SIDE = 230;
  private static final double GAP = 8;

  /** The room for a layer's name at the left, and for its colour bar at the right. */
  private static final double NAME = 30;

  private static final double BAR = 84;

  /**
   * Axes over a part of the screen.
   *
   * @param part in the movie's pixels
   * @param rows whether to number them, like {@code columns}
   */
  static Plot screen(
      Figure figure, Box box, Box part, LabUnits units, boolean rows, boolean columns) {
    Axis across = units.placeAxis("column", part.left(), part.right()).fitting(box.width());
    Axis down = units.placeAxis("row", part.bottom(), part.top()).fitting(1.5 * box.height());
    return Plot.drawn(
        figure, box, box.left() - 44, columns ? across : across.bare(), rows ? down : down.bare());
  }

  /** The one axis along which bars vary, over a part of the screen. */
  static Axis alongBars(Box part, LabUnits units, boolean columns) {
    return columns
        ? units.placeAxis("column", part.left(), part.right()).thinned()
        : units.placeAxis("row", part.top(), part.bottom()).thinned();
  }

  /** What the field's grid covers, in the movie's pixels. */
  Box part() {
    Feature.Region all = map.extent();
    return new Box(
        all.column() - all.width() / 2, all.row() - all.height() / 2, all.width(), all.height());
  }

  /** Values that have a unit get their name and a colour bar. The caption explains the others. */
  private boolean keyed() {
    return !map.layers().get(0).kind().unit().isEmpty();
  }

  /**
   * Draws each layer at some lags, and makes the figure high enough.
   *
   * @param shown the lags' positions
   * @param timed whether to write each lag above its maps
   * @return the first map's axes
   */
  Plot byLag(Figure figure, int[] shown, boolean timed) {
    double left = 56 + (keyed() ? NAME : 0);
    double room = (figure.width() - left - (keyed() ? BAR : 0) - GAP) / shown.length - GAP;
    Box tile = new Box(0, 0, Math.min(LONGEST_SIDE, room), LONGEST_SIDE).fitted(part());
    double pitch = Math.max(keyed() ? 104 : 76, tile.height()) + GAP;
    List<FieldMap.Layer> layers = map.layers();
    List<Plot> plots = new ArrayList<>();
    for (int row = 0; row < layers.size(); row++) {
      FieldMap.Layer layer = layers.get(row);
      double top = 22 + row * pitch + (pitch - GAP - tile.height()) / 2;
      for (int k = 0; k < shown.length; k++) {
        Box box = new Box(left + k * (tile.width() + GAP), top, tile.width(), tile.height());
        figure.add(image(box, layer, shown[k]));
        plots.add(screen(figure, box, part(), units, k == 0, k == 0 && row == layers.size() - 1));
        if (row == 0 && timed) {
          plots.get(k).title(units.duration(map.middle(shown[k])));
        }
      }
      if (keyed()) {
        Box last = plots.get(plots.size() - 1).box();
        figure.upright(9, last.centreY(), layer.kind().label());
        figure.upright(24, last.centreY(), Figure.clipped(layer.channel(), 16));
        colourBar(figure, last, layer);
      }
    }
    figure.growTo(56 + pitch * layers.size());
    return plots.get(0);
  }

  /** Draws the only map of an atlas's image under its colour bar, as shares of its peak. */
  Plot alone(Figure figure) {
    FieldMap.Layer layer = map.layers().get(0);
    Box box = new Box(56, 40, figure.width() - 72, figure.height() - 82).fitted(part());
    figure.add(image(box, layer, 0));
    ink(layer)
        .barOfShares(figure, new Box(box.left() + 16, 22, Math.max(120, box.width() - 32), 8));
    return screen(figure, box, part(), units, true, true);
  }

  /** Draws each layer's places against its lags, and makes the figure high enough. */
  void overTime(Figure figure) {
    int width = Math.min(480, figure.width());
    boolean columns = map.columns().length > 1 || Double.isNaN(map.rows()[0]);
    for (int k = 0; k < map.layers().size(); k++) {
      FieldMap.Layer layer = map.layers().get(k);
      Box area =
          new Box(
              width * (k % 2), 266 * Math.floorDiv(k, 2) + 12, width - (keyed() ? BAR : 0), 250);
      Plot plot =
          Plot.in(
              figure,
              area,
              alongBars(part(), units, columns),
              units.lagAxis(map.lastFrame() + 0.5, map.lags()[0] - 0.5));
      figure.add(spaceTime(plot.box(), layer));
      figure.growTo(area.bottom());
      if (keyed()) {
        plot.title(Figure.clipped(layer.name(), 40));
        colourBar(figure, plot.box(), layer);
      }
    }
  }

  private void colourBar(Figure figure, Box beside, FieldMap.Layer layer) {
    Box bar = new Box(beside.right() + 10, beside.top(), 10, beside.height());
    ink(layer).bar(figure, bar, layer.kind().unit());
  }

  /** One layer at the lag of some position. */
  Mark image(Box box, FieldMap.Layer layer, int lag) {
    return raster(box, layer, map.columns().length, layer.byLag().get(lag));
  }

  /** Place runs across, and the lag downwards. Each half frame shows the lag nearest to it. */
  Mark spaceTime(Box box, FieldMap.Layer layer) {
    double[] values =
        IntStream.range(2 * map.lags()[0], 2 * map.lastFrame() + 2)
            .mapToObj(half -> layer.byLag().get(map.nearestLag(half / 2.0 - 0.25)))
            .flatMapToDouble(Arrays::stream)
            .toArray();
    return raster(box, layer, layer.byLag().get(0).length, values);
  }

  private Mark raster(Box box, FieldMap.Layer layer, int width, double[] values) {
    return layer.kind() == FieldMap.Kind.STIMULUS
        ? Mark.Raster.grey(box, width, Arrays.stream(values).map(value -> 128 + 127 * value))
        : ink(layer).raster(box, width, values);
  }

  /** Channels of one kind share a scale, so that they can be compared. */
  private Ink ink(FieldMap.Layer layer) {
    return Ink.of(
        map.ofKind(layer.kind()).flatMapToDouble(FieldMap.Layer::values), layer.kind().signed(), 1);
  }
}
