package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.group.Information;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.HeldOut;
import org.retigraph.pipeline.stage.score.RegressionScore;

/** Responses over time. A long recording shows its first frames. */
final class TimeFigures {
  private static final int MOST_FRAMES = 1200;
  private static final int MOST_SWINGS = 100;
  private static final int RASTER_CELLS = 10;

  private TimeFigures() {}

  /** The first frames, as far as the target's response can be followed by eye. */
  private static int[] shown(Results results) {
    Response response = results.targets().get(0).target().whole();
    int[] observed = response.observed(results.stimulus().frames());
    int[] frames = shown(observed.length > 0 ? observed : results.stimulus().frames());
    Labels labels = response.labels(response.observed(frames));
    int end =
        IntStream.range(1, labels.count())
            .filter(i -> labels.positive(i) != labels.positive(i - 1))
            .skip(MOST_SWINGS)
            .findFirst()
            .orElse(frames.length);
    return Arrays.copyOf(frames, end);
  }

  private static int[] shown(int[] frames) {
    return Arrays.copyOf(frames, Math.min(MOST_FRAMES, frames.length));
  }

  private static Axis axis(int[] frames, TimeScale time) {
    return time.axis(frames[0], frames[frames.length - 1] + 1);
  }

  private static Axis withoutTicks(Axis axis) {
    return new Axis("", axis.from(), axis.to(), Map.of());
  }

  static Figure prediction(Evaluation model, Results results) {
    int[] shown = shown(results);
    int[] frames = Arrays.stream(shown).map(frame -> frame - results.stimulus().first()).toArray();
    TimeScale time = TimeScale.of(results.recording());
    // Under random draws a frame is scored several times, or never.
    double[] recorded = new double[frames.length];
    double[] predicted = new double[frames.length];
    int[] times = new int[frames.length];
    for (HeldOut set : model.heldOut()) {
      for (int i = 0; i < set.frames().length; i++) {
        int at = Arrays.binarySearch(shown, set.frames()[i]);
        if (at >= 0) {
          recorded[at] += set.recorded(i);
          predicted[at] += set.predicted(i);
          times[at]++;
        }
      }
    }
    Arrays.setAll(recorded, i -> recorded[i] / times[i]);
    Arrays.setAll(predicted, i -> predicted[i] / times[i]);
    boolean graded = model.score() instanceof RegressionScore;
    Figure figure =
        new Figure(
            "response",
            "The recorded response, and what "
                + ScoreFigures.name(model)
                + " predicted for each frame while it was held out."
                + (graded ? "" : " A score above the dashed line predicts firing."),
            Figure.WIDE,
            graded ? 280 : 330,
            "frame",
            "recorded",
            "predicted");
    double[] xs = Arrays.stream(frames).mapToDouble(time::at).toArray();
    IntStream.range(0, xs.length).forEach(i -> figure.row(frames[i], recorded[i], predicted[i]));
    if (graded) {
      Plot plot =
          Plot.filling(
              figure,
              2,
              axis(frames, time),
              Axis.around(
                  "cells that fired",
                  DoubleStream.concat(Arrays.stream(recorded), Arrays.stream(predicted))));
      plot.line(xs, recorded, Colours.INK, false);
      plot.line(xs, predicted, Colours.BLUE, false);
      plot.legend(0, "recorded", Colours.INK);
      plot.legend(1, "predicted", Colours.BLUE);
      return figure;
    }
    Plot upper =
        Plot.in(
            figure,
            new Box(0, 0, Figure.WIDE, 170),
            withoutTicks(axis(frames, time)),
            Axis.of("fired (share of repeats)", 0, 1));
    upper.line(xs, recorded, Colours.INK, false);
    Axis scores =
        Axis.around(
            "held-out score", DoubleStream.concat(DoubleStream.of(0), Arrays.stream(predicted)));
    Plot lower = Plot.under(upper, 150, axis(frames, time), scores);
    lower.guide(xs[0], 0, xs[xs.length - 1], 0);
    lower.line(xs, predicted, Colours.BLUE, false);
    return figure;
  }

  static Figure raster(SpikeRaster spikes, Results results) {
    int[] shown = shown(results);
    int[] frames = Arrays.stream(shown).map(frame -> frame - results.stimulus().first()).toArray();
    TimeScale time = TimeScale.of(results.recording());
    int[] cells =
        Arrays.stream(Information.ranked(spikes, results.crossValidation().frames()))
            .limit(RASTER_CELLS)
            .toArray();
    int repeats = Math.min(spikes.repeats(), 20);
    Figure figure =
        new Figure(
            "raster",
            (cells.length > 1
                    ? "Spikes of the "
                        + cells.length
                        + " cells with the most bits a spike, in that order"
                        + (spikes.repeats() > 1
                            ? ""
                            : ". With one repeat, those are the cells that seldom fire")
                    : "The cell's spikes")
                + (repeats > 1 ? ". Each band stacks the first " + repeats + " repeats." : "."),
            Figure.WIDE,
            66 + 24 * cells.length,
            "cell",
            "repeat",
            "frame");
    Plot plot =
        Plot.filling(
            figure,
            0,
            axis(frames, time),
            Axis.named(
                "cell",
                Arrays.stream(cells)
                    .mapToObj(cell -> Figure.clipped(spikes.ids().get(cell), 12))
                    .toList(),
                true));
    for (int k = 0; k < cells.length; k++) {
      int[] colours = new int[repeats * frames.length];
      for (SpikeRaster.Trial trial : spikes.trials()) {
        for (int i = 0; i < frames.length && trial.repeat() < repeats; i++) {
          int own = shown[i] - trial.firstFrame();
          if (own >= 0 && own < trial.frames() && trial.counts()[cells[k]][own] > 0) {
            colours[trial.repeat() * frames.length + i] = Colours.INK;
            figure.row(spikes.ids().get(cells[k]), trial.repeat(), frames[i]);
          }
        }
      }
      Box band =
          new Box(
              plot.box().left(),
              plot.y(k - 0.42),
              plot.box().width(),
              plot.y(k + 0.42) - plot.y(k - 0.42));
      figure.add(new Mark.Patch(band, 0xfff4f4f4));
      figure.add(new Mark.Raster(band, frames.length, colours));
    }
    return figure;
  }

  static Figure groupMeans(CellSurvey survey, TimeScale time) {
    String unit = time.rate().isPresent() ? "spikes a second" : "spikes a bin";
    int groups = survey.cells().stream().mapToInt(CellSurvey.Cell::group).max().orElseThrow();
    int[] frames = shown(Rows.all(survey.responses().get(0).length));
    Figure figure =
        new Figure(
            "groups",
            "The mean firing rate of each group's cells.",
            Figure.WIDE,
            60 + 92 * groups,
            "group",
            "frame",
            "rate");
    for (int group = 1; group <= groups; group++) {
      int number = group;
      List<double[]> members =
          IntStream.range(0, survey.cells().size())
              .filter(cell -> survey.cells().get(cell).group() == number)
              .mapToObj(survey.responses()::get)
              .toList();
      double[] mean =
          Arrays.stream(frames)
              .mapToDouble(
                  t -> members.stream().mapToDouble(response -> response[t]).average().orElse(0))
              .toArray();
      Axis full = axis(frames, time);
      double[] rates = Arrays.stream(mean).map(spikes -> spikes / time.at(1)).toArray();
      Axis rate = Axis.of(unit, 0, 1.3 * Arrays.stream(rates).max().orElse(1));
      Plot plot =
          Plot.drawn(
              figure,
              new Box(76, 10 + 92 * (group - 1), Figure.WIDE - 92, 80),
              9,
              group < groups ? withoutTicks(full) : full,
              rate.thinned());
      plot.line(
          Arrays.stream(frames).mapToDouble(time::at).toArray(),
          rates,
          Colours.series(group - 1),
          false);
      figure.label(
          plot.box().right() - 6,
          plot.box().top() + 10,
          "group " + group + ", " + members.size() + (members.size() == 1 ? " cell" : " cells"),
          1);
      Arrays.stream(frames).forEach(t -> figure.row(number, t, mean[t]));
    }
    return figure;
  }
}
