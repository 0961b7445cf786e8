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

  void show(Optional<Picture> picture) {
    picture.ifPresent(
        shown ->
            figure.add(
                new Mark.Raster(
                    box,
                    shown.size().width(),
                    IntStream.range(0, shown.levels().length)
                        .map(i -> shown.levels()[i] & 0xff)
                        .map(Colours::grey)
                        .toArray())));
    outline();
  }

  void outline() {
    figure.add(box.outline(Colours.GREY));
  }

  /** Numbers the rows at its left and, if asked, the columns below it. */
  void pixelAxes(boolean columns) {
    figure.label(box.left() - 4, box.top() + 5, "0", 1);
    figure.label(box.left() - 4, box.bottom() - 5, Integer.toString(size.height() - 1), 1);
    figure.add(new Mark.Label(box.left() - 32, box.centreY(), "row (px)", 0.5, true));
    if (columns) {
      figure.label(box.left(), box.bottom() + 10, "0", 0);
      figure.label(box.right(), box.bottom() + 10, Integer.toString(size.width() - 1), 1);
      figure.label(box.centreX(), box.bottom() + 24, "column (px)", 0.5);
    }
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
