package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Keypoint;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.analysis.DecodingScores;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.Explanation;

/** Rows of frames. Without pictures there are none. */
final class FrameFigures {
  private static final double SIDE = 148;
  private static final double GAP = 12;

  private FrameFigures() {}

  /** A frame, two lines about it, and keypoints to mark on it. */
  record Shot(int frame, String first, String second, List<Keypoint> keypoints) {}

  static Optional<Figure> strip(String name, String caption, SavedModel model, List<Shot> shots) {
    Explanation explanation = model.explanation();
    Optional<FrameSize> size = explanation.parts().get(0).size();
    if (shots.isEmpty() || size.isEmpty() || explanation.pictures().isEmpty()) {
      return Optional.empty();
    }
    double height = fitted(size.get(), 0, SIDE).height();
    boolean described = shots.stream().anyMatch(shot -> !shot.first().isEmpty());
    Figure figure =
        new Figure(
            name, caption, Figure.WIDE, height + (described ? 60 : 28), "frame", "first", "second");
    for (int k = 0; k < shots.size(); k++) {
      Shot shot = shots.get(k);
      Box box = fitted(size.get(), 4 + k * (SIDE + GAP), SIDE);
      explanation
          .picture(shot.frame())
          .ifPresent(own -> figure.add(Mark.Raster.grey(box, own.size().width(), own.greys())));
      figure.add(box.outline(Colours.GREY));
      for (int i = 0; i < shot.keypoints().size(); i++) {
        mark(
            figure,
            box,
            box.width() / size.get().width(),
            shot.keypoints().get(i),
            Colours.series(1 - i % 2));
      }
      figure.label(
          box.centreX(), 9, LabUnits.of(model.card()).frame(explanation.id(shot.frame())), 0.5);
      figure.label(box.centreX(), box.bottom() + 12, shot.first(), 0.5);
      figure.label(box.centreX(), box.bottom() + 28, shot.second(), 0.5);
      figure.row(explanation.id(shot.frame()), shot.first(), shot.second());
    }
    return Optional.of(figure);
  }

  /** The largest box of a frame's shape that fits a square, under a line of text. */
  private static Box fitted(FrameSize size, double left, double side) {
    return new Box(left, 20, side, side).fitted(new Box(0, 0, size.width(), size.height()));
  }

  /** A ring as large as the keypoint's scale, with a line along its first axis. */
  private static void mark(Figure figure, Box frame, double zoom, Keypoint keypoint, int colour) {
    double radius = Math.max(3, keypoint.scale() * zoom);
    double x = frame.left() + (keypoint.x() + 0.5) * zoom;
    double y = frame.top() + (keypoint.y() + 0.5) * zoom;
    figure.add(new Mark.Dot(x, y, radius, colour, false));
    if (!keypoint.axes().isEmpty()) {
      double across = 1.6 * radius * keypoint.axes().get(0).x();
      double down = 1.6 * radius * keypoint.axes().get(0).y();
      figure.add(Mark.Line.between(x, y, x + across, y + down, colour, 1.5));
    }
  }

  static Optional<Figure> samples(SavedModel model) {
    return strip(
        "frames",
        "Frames from across the stimulus.",
        model,
        model.explanation().samples().stream()
            .map(frame -> new Shot(frame, "", "", List.of()))
            .toList());
  }

  static Figure reconstructions(Decoding decoding) {
    double side = (Figure.WIDE - 24.0) / decoding.scores().samples().size() - 6;
    Box tile = fitted(decoding.size(), 0, side);
    int planes = decoding.scores().samples().get(0).truth().length / decoding.size().pixels();
    double height = planes * tile.height();
    Figure figure =
        new Figure(
            "reconstructions",
            "Held-out frames, evenly spread over the movie, above their reconstructions from the"
                + " spikes. Both rows have the same grey scale."
                + (planes > 1 ? " Each frame's colour planes lie one below another." : ""),
            Figure.WIDE,
            34 + 2 * height,
            "frame",
            "pixel",
            "true",
            "decoded");
    figure.upright(9, 20 + height / 2, "true");
    figure.upright(9, 28 + 1.5 * height, "decoded");
    int width = decoding.size().width();
    for (int k = 0; k < decoding.scores().samples().size(); k++) {
      DecodingScores.Sample sample = decoding.scores().samples().get(k);
      Box upper = new Box(24 + k * (side + 6), 20, tile.width(), height);
      Box lower = new Box(upper.left(), upper.bottom() + 8, tile.width(), height);
      figure.add(Mark.Raster.grey(upper, width, Arrays.stream(sample.truth())));
      figure.add(Mark.Raster.grey(lower, width, Arrays.stream(sample.reconstruction())));
      figure.label(
          upper.centreX(), 9, LabUnits.of(decoding.rate(), false).moment(sample.frame()), 0.5);
      figure.rows(
          sample.frame(),
          Rows.all(sample.truth().length),
          Figure.floats(sample.truth()),
          Figure.floats(sample.reconstruction()));
    }
    return figure;
  }
}
