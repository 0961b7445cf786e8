package org.retigraph.pipeline.report.html;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;
import org.retigraph.extractors.Feature;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Ink;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.MetricAttribution;

/** Importance within keypoints' descriptors (thesis Figures 35, 36 and 41 to 43). */
final class DescriptorFigures {
  private static final double SIDE = 196;
  private static final double GAP = 18;
  private static final int NUMBERED = 5;

  /** One bin of a descriptor. */
  private record Bin(Feature.DescriptorCell cell, Feature.Direction direction) {}

  /** One square of cells: one keypoint's descriptor, or one plane of it. */
  private record Plane(int keypoint, int t) {}

  private final Map<Bin, Double> importance = new LinkedHashMap<>();
  private final List<Plane> planes;
  private final int cells;

  /** Gathers one extractor's descriptor bins; lags that transforms added are summed. */
  DescriptorFigures(List<Explanation.Column> columns, int part, MetricAttribution metric) {
    for (int c = 0; c < columns.size(); c++) {
      Feature feature = columns.get(c).feature();
      if (columns.get(c).part() == part && feature.cell() != null && feature.direction() != null) {
        importance.merge(
            new Bin(feature.cell(), feature.direction()),
            100 * metric.importance()[c],
            Double::sum);
      }
    }
    planes =
        importance.keySet().stream()
            .map(bin -> new Plane(bin.cell().keypoint(), bin.cell().t()))
            .distinct()
            .limit(4)
            .toList();
    importance
        .keySet()
        .removeIf(bin -> !planes.contains(new Plane(bin.cell().keypoint(), bin.cell().t())));
    cells =
        1
            + importance.keySet().stream()
                .mapToInt(bin -> Math.max(bin.cell().x(), bin.cell().y()))
                .max()
                .orElse(0);
  }

  List<Figure> figures() {
    return planes.isEmpty() ? List.of() : List.of(arrows(), medians());
  }

  private boolean solid() {
    return planes.stream().anyMatch(plane -> plane.t() > 0);
  }

  private Figure frame(String name, String caption, String... header) {
    Figure figure = new Figure(name, caption, Figure.WIDE, SIDE + 56, header);
    for (int k = 0; k < planes.size(); k++) {
      Box box = box(k);
      for (int cell = 0; cell < cells * cells; cell++) {
        figure.add(box(k, cell % cells, cell / cells).outline(Colours.FAINT));
      }
      figure.add(box.outline(Colours.GREY));
      figure.label(
          box.centreX(),
          11,
          solid()
              ? "plane " + planes.get(k).t() + " of the third axis"
              : "keypoint " + (planes.get(k).keypoint() + 1),
          0.5);
      figure.label(box.centreX(), box.bottom() + 14, "first axis (cells) →", 0.5);
    }
    figure.upright(9, box(0).centreY(), "← second axis (cells)");
    return figure;
  }

  private static Box box(int plane) {
    return new Box(22 + plane * (SIDE + GAP), 24, SIDE, SIDE);
  }

  private Box box(Feature.DescriptorCell cell) {
    return box(planes.indexOf(new Plane(cell.keypoint(), cell.t())), cell.x(), cell.y());
  }

  private Box box(int plane, int x, int y) {
    double side = SIDE / cells;
    return new Box(box(plane).left() + x * side, box(plane).top() + y * side, side, side);
  }

  /** The columns that {@link #numbers} fills, and some more. */
  private static String[] columns(String... more) {
    return Figure.joined(new String[] {"keypoint", "x", "y", "t"}, more);
  }

  private static List<Integer> numbers(Feature.DescriptorCell cell) {
    return List.of(cell.keypoint(), cell.x(), cell.y(), cell.t());
  }

  private Figure arrows() {
    Figure figure =
        frame(
            "descriptor",
            "Each line is one gradient direction in one cell of the descriptor, in the keypoint's"
                + " own axes; its length is its importance, and the most important are numbered."
                + (solid()
                    ? " Orange directions point forwards along the third axis, blue ones backwards,"
                        + " and black ones lie in the plane."
                    : ""),
            columns("dx", "dy", "dt", "percent"));
    double most = Math.max(Double.MIN_NORMAL, Collections.max(importance.values()));
    List<Bin> top =
        importance.entrySet().stream()
            .sorted(Map.Entry.<Bin, Double>comparingByValue().reversed())
            .limit(NUMBERED)
            .map(Map.Entry::getKey)
            .toList();
    importance.forEach(
        (bin, value) -> {
          Box box = box(bin.cell());
          Feature.Direction way = bin.direction();
          double length =
              0.5 * box.width() * value / most / Math.max(1e-9, Math.hypot(way.x(), way.y()));
          // Directions that differ only in their third part would hide each other.
          double x = box.centreX() + Math.signum(way.t());
          double y = box.centreY() + Math.signum(way.t());
          int colour =
              Math.abs(way.t()) < 1e-6 ? Colours.INK : way.t() > 0 ? Colours.RED : Colours.BLUE;
          figure.add(
              Mark.Line.between(
                  x,
                  y,
                  x + length * way.x(),
                  y + length * way.y(),
                  colour,
                  top.contains(bin) ? 2.6 : 1.2));
          if (top.contains(bin)) {
            figure.label(
                x + length * way.x() + 6 * way.y() + 4 * way.x(),
                y + length * way.y() - 6 * way.x() + 4 * way.y(),
                Integer.toString(top.indexOf(bin) + 1),
                0.5);
          }
          figure.row(numbers(bin.cell()), way.x(), way.y(), way.t(), value);
        });
    return figure;
  }

  private Figure medians() {
    Figure figure =
        frame(
            "sub-regions",
            "The median importance of each cell's directions.",
            columns("median_percent"));
    Map<Feature.DescriptorCell, DescriptiveStatistics> byCell = new LinkedHashMap<>();
    importance.forEach(
        (bin, value) ->
            byCell
                .computeIfAbsent(bin.cell(), unused -> new DescriptiveStatistics())
                .addValue(value));
    Map<Feature.DescriptorCell, Double> medians = new LinkedHashMap<>();
    byCell.forEach((cell, values) -> medians.put(cell, values.getPercentile(50)));
    Ink ink = Ink.of(medians.values().stream().mapToDouble(Double::doubleValue), false, 1);
    medians.forEach(
        (cell, median) -> {
          figure.add(new Mark.Patch(box(cell), ink.colour(median)));
          figure.row(numbers(cell), median);
        });
    ink.bar(figure, new Box(box(planes.size()).left() - 6, 24, 10, SIDE), "median importance (%)");
    return figure;
  }
}
