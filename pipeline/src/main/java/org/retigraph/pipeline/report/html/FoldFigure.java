package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.Timeline;

/** The folds along time: which frames each trained on and scored, and which frames are replays. */
final class FoldFigure {
  private static final int MOST_FOLDS = 20;
  private static final int COLUMNS = 1600;
  private static final int TRAINED = 0xffc4c4c4;

  private FoldFigure() {}

  /** Empty for images, which have no time, and for random draws, which have no blocks. */
  static Optional<Figure> of(Results results) {
    CrossValidation design = results.crossValidation();
    return design
        .frameSet()
        .time()
        .filter(unused -> design.protocol().holdsOut())
        .map(timeline -> draw(results, timeline));
  }

  private static Figure draw(Results results, Timeline timeline) {
    List<Fold> all = results.targets().get(0).target().folds();
    List<Fold> folds = all.subList(0, Math.min(MOST_FOLDS, all.size()));
    int[] replayed =
        Arrays.stream(timeline.frames()).filter(timeline.showings()::replayed).toArray();
    List<String> rows = new ArrayList<>();
    IntStream.range(0, folds.size()).forEach(k -> rows.add("fold " + k));
    if (replayed.length > 0) {
      rows.add("replays");
    }
    Figure figure =
        new Figure(
            "folds",
            (folds.size() < all.size() ? "The first " + folds.size() + " folds" : "The folds")
                + " along time. Each scores its blue frames and trains on its grey ones; white ones"
                + " keep those apart, or are not in use."
                + (timeline.segments().size() > 1
                    ? " Dashed lines part the stimuli: "
                        + results.recording().stimuli().stream()
                            .map(Stimulus::name)
                            .collect(Collectors.joining(", "))
                        + "."
                    : "")
                + (timeline.segments().stream().anyMatch(own -> own.holdout().byRepeats())
                    ? " Where trials are held out, a fold trains on the other trials of its blue"
                        + " frames."
                    : "")
                + (replayed.length > 0 ? " Orange frames show again what was shown before." : ""),
            Figure.WIDE,
            66 + 18 * rows.size(),
            "row",
            "use",
            "first_frame",
            "last_frame");
    LabUnits units = LabUnits.of(results.recording());
    units.addSeconds(figure, "first_frame", "first_s");
    units.addSeconds(figure, "last_frame", "last_s");
    Plot plot =
        Plot.filling(figure, 0, units.timeAxis(0, timeline.length()), Axis.named("", rows, true));
    for (int k = 0; k < rows.size(); k++) {
      Band band = new Band(figure, rows.get(k), timeline.length());
      if (k < folds.size()) {
        band.paint("trained", folds.get(k).train(), TRAINED);
        folds.get(k).tests().forEach(test -> band.paint("scored", test, Colours.BLUE));
      } else {
        band.paint("replayed", replayed, Colours.RED);
      }
      figure.add(new Mark.Raster(plot.band(k, 0.76), band.colours.length, band.colours));
    }
    timeline.segments().stream()
        .skip(1)
        .forEach(
            segment ->
                plot.guide(
                    units.time(segment.first()), -1, units.time(segment.first()), rows.size()));
    return figure;
  }

  /** One row of the figure. */
  private record Band(Figure figure, String name, int frames, int[] colours) {
    Band(Figure figure, String name, int frames) {
      this(figure, name, frames, new int[Math.min(COLUMNS, frames)]);
    }

    void paint(String use, int[] own, int colour) {
      int first = 0;
      for (int i = 0; i < own.length; i++) {
        colours[(int) ((long) own[i] * colours.length / frames)] = colour;
        if (i + 1 == own.length || own[i + 1] != own[i] + 1) {
          figure.row(name, use, own[first], own[i]);
          first = i + 1;
        }
      }
    }
  }
}
