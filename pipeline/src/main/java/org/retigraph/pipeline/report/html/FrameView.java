package org.retigraph.pipeline.report.html;

import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Keypoint;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.stage.explain.Picture;

/** A box of a figure that stands for a whole frame of the movie. */
record FrameView(Figure figure, Box box, FrameSize size) {
  /** The largest box of the frame's shape that fits a square. */
  static Box fitted(FrameSize size, double left, double top, double side) {
    double scale = side / Math.max(size.width(), size.height());
    return new Box(left, top, scale * size.width(), scale * size.height());
  }

  double x(double column) {
    return box.left() + (column + 0.5) * scale();
  }

  double y(double row) {
    return box.top() + (row + 0.5) * scale();
  }

  double scale() {
    return box.width() / size.width();
  }

  /** Draws the frame; one that ink will go on is washed out. */
  void show(Optional<Picture> picture, boolean washed) {
    picture.ifPresent(
        shown ->
            figure.add(
                new Mark.Raster(
                    box,
                    shown.size().width(),
                    IntStream.range(0, shown.levels().length)
                        .map(i -> shown.levels()[i] & 0xff)
                        .map(level -> Colours.grey(washed ? 239 + level * 0.0625 : level))
                        .toArray())));
    figure.add(box.outline(Colours.GREY));
  }

  /** A ring as large as the keypoint's scale, with a line along its first axis. */
  void mark(Keypoint keypoint, int colour) {
    double radius = Math.max(3, keypoint.scale() * scale());
    double x = x(keypoint.x());
    double y = y(keypoint.y());
    figure.add(new Mark.Dot(x, y, radius, colour, false));
    keypoint.axes().stream()
        .limit(1)
        .forEach(
            axis ->
                figure.add(
                    Mark.Line.between(
                        x,
                        y,
                        x + 1.6 * radius * axis.x(),
                        y + 1.6 * radius * axis.y(),
                        colour,
                        1.5)));
  }
}
