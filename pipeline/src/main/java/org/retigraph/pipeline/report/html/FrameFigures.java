package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Keypoint;
import org.retigraph.pipeline.analysis.DecodingScores;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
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
    double height = FrameView.fitted(size.get(), 0, 0, SIDE).height();
    boolean described = shots.stream().anyMatch(shot -> !shot.first().isEmpty());
    Figure figure =
        new Figure(
            name, caption, Figure.WIDE, height + (described ? 60 : 28), "frame", "first", "second");
    for (int k = 0; k < shots.size(); k++) {
      Shot shot = shots.get(k);
      FrameView view =
          new FrameView(
              figure, FrameView.fitted(size.get(), 4 + k * (SIDE + GAP), 20, SIDE), size.get());
      view.show(explanation.picture(shot.frame()));
      IntStream.range(0, shot.keypoints().size())
          .forEach(i -> view.mark(shot.keypoints().get(i), Colours.series(1 - i % 2)));
      figure.label(
          view.box().centreX(),
          9,
          model.card().recipe().stills()
              ? "image " + explanation.id(shot.frame())
              : TimeScale.of(model.card()).frame(explanation.id(shot.frame())),
          0.5);
      figure.label(view.box().centreX(), view.box().bottom() + 12, shot.first(), 0.5);
      figure.label(view.box().centreX(), view.box().bottom() + 28, shot.second(), 0.5);
      figure.row(explanation.id(shot.frame()), shot.first(), shot.second());
    }
    return Optional.of(figure);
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
    Box tile = FrameView.fitted(decoding.size(), 0, 0, side);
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
    for (int row = 0; row < 2; row++) {
      figure.add(
          new Mark.Label(
              9, 20 + row * (height + 8) + height / 2, row == 0 ? "true" : "decoded", 0.5, true));
      for (int k = 0; k < decoding.scores().samples().size(); k++) {
        DecodingScores.Sample sample = decoding.scores().samples().get(k);
        Box box = new Box(24 + k * (side + 6), 20 + row * (height + 8), tile.width(), height);
        figure.add(
            new Mark.Raster(
                box,
                decoding.size().width(),
                Arrays.stream(row == 0 ? sample.truth() : sample.reconstruction())
                    .mapToInt(Colours::grey)
                    .toArray()));
        if (row == 0) {
          figure.label(
              box.centreX(), 9, new TimeScale(decoding.rate()).moment(sample.frame()), 0.5);
          IntStream.range(0, sample.truth().length)
              .forEach(
                  i ->
                      figure.row(
                          sample.frame(),
                          i,
                          (float) sample.truth()[i],
                          (float) sample.reconstruction()[i]));
        }
      }
    }
    return figure;
  }
}
