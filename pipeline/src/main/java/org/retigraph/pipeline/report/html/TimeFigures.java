package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
import org.retigraph.pipeline.report.tables.AtlasSummary;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.HeldOut;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.TargetResult;

/** Responses over time. A long recording shows its first frames. */
final class TimeFigures {
  private static final int MOST_FRAMES = 1200;
  private static final int MOST_SWINGS = 100;
  private static final int RASTER_CELLS = 10;
  private static final int RASTER_TRIALS = 20;

  private TimeFigures() {}

  /** The first frames, as far as the target's response can be followed by eye. */
  private static Traces shown(Results results) {
    Response response = results.targets().get(0).target().whole();
    int[] observed = response.observed(results.stimulus().frames());
    int[] frames = shown(observed.length > 0 ? observed : results.stimulus().frames());
    Labels labels = response.strata(response.observed(frames));
    int end =
        IntStream.range(1, labels.count())
            .filter(i -> labels.positive(i) != labels.positive(i - 1))
            .skip(MOST_SWINGS)
            .findFirst()
            .orElse(frames.length);
    return new Traces(
        Arrays.copyOf(frames, end), results.stimulus().first(), LabUnits.of(results.recording()));
  }

  private static int[] shown(int[] frames) {
    return Arrays.copyOf(frames, Math.min(MOST_FRAMES, frames.length));
  }

  /** Empty for images, which have no time, and where no predictions were kept. */
  static Optional<Figure> prediction(TargetResult target, Results results, ModelColours colours) {
    Evaluation model = target.best();
    if (results.recording().stills().isPresent() || model.heldOut().isEmpty()) {
      return Optional.empty();
    }
    Traces traces = shown(results);
    int[] frames = traces.frames();
    // Under random draws a frame is scored several times, or never.
    double[] recorded = new double[frames.length];
    double[] predicted = new double[frames.length];
    int[] times = new int[frames.length];
    for (HeldOut set : model.heldOut()) {
      for (int i = 0; i < set.frames().length; i++) {
        int at = Arrays.binarySearch(frames, set.frames()[i]);
        if (at >= 0) {
          recorded[at] += set.recorded(i);
          predicted[at] += set.predicted(i);
          times[at]++;
        }
      }
    }
    Arrays.setAll(recorded, i -> recorded[i] / times[i]);
    Arrays.setAll(predicted, i -> predicted[i] / times[i]);
    boolean graded = !model.score().measures().contains(Measure.FALSE_ALARM);
    String caption =
        traces.excerpt(results.stimulus().frames().length)
            + "The recorded response is grey, and the line is what "
            + ScoreFigures.name(model)
            + " predicted for each frame while it was held out."
            + (target.target().sameCellsInAllFolds()
                ? ""
                : " Each fold shows the cells that it chose.")
            + (graded ? "" : " A score above the dashed line predicts firing.")
            + (Arrays.stream(times).allMatch(n -> n > 0)
                ? ""
                : " Frames that were not scored have no bar.");
    Figure figure =
        new Figure("response", caption, Figure.WIDE, 0, "frame", "recorded", "predicted");
    figure.rows(traces.numbers(), recorded, predicted);
    traces.units().addSeconds(figure, "frame", "time_s");
    Plot plot;
    if (graded) {
      plot = traces.panel(figure, "cells that fired", true, recorded, predicted);
      traces.recorded(plot, recorded);
    } else {
      traces.recorded(
          traces.panel(figure, "fired (share of trials)", false, new double[] {1}), recorded);
      plot = traces.panel(figure, "held-out score", true, predicted);
      plot.guide(plot.horizontal().from(), 0, plot.horizontal().to(), 0);
    }
    traces.line(plot, predicted, colours.of(target.models().indexOf(model)));
    return Optional.of(figure);
  }

  /** Empty for images, and without spikes. */
  static Optional<Figure> raster(Results results) {
    if (results.recording().stills().isPresent() || results.recording().spikes().isEmpty()) {
      return Optional.empty();
    }
    SpikeRaster spikes = new SpikeRaster(results.recording().spikes(), Optional.empty());
    Traces traces = shown(results);
    int[] all =
        results.overview().stream()
            .flatMapToInt(target -> Arrays.stream(target.target().whole().cells()))
            .distinct()
            .sorted()
            .toArray();
    double[] fewest =
        Arrays.stream(all)
            .mapToDouble(
                cell ->
                    -Arrays.stream(spikes.totals(cell, trial -> true).spikes())
                        .asLongStream()
                        .sum())
            .toArray();
    int[] cells =
        Arrays.stream(Rows.pick(all, Rows.sortedBy(fewest))).limit(RASTER_CELLS).toArray();
    List<SpikeRaster.Trial> trials = traces.trials(spikes).limit(RASTER_TRIALS).toList();
    String caption =
        traces.excerpt(results.stimulus().frames().length)
            + (cells.length < all.length
                ? "The spikes of the " + cells.length + " cells that fire most"
                : cells.length > 1 ? "The cells' spikes" : "The cell's spikes")
            + (trials.size() > 1
                ? ". Each band stacks the first " + trials.size() + " trials."
                : ".");
    Figure figure =
        new Figure(
            "raster",
            caption,
            Figure.WIDE,
            66 + 24 * cells.length,
            "cell",
            "repeat",
            "frame",
            "spikes");
    traces.units().addSeconds(figure, "frame", "time_s");
    List<String> ids = Arrays.stream(cells).mapToObj(spikes.ids()::get).toList();
    List<String> names = ids.stream().map(id -> Figure.clipped(id, 12)).toList();
    Plot plot = Plot.filling(figure, 0, traces.axis(), Axis.named("cell", names, true));
    for (int k = 0; k < cells.length; k++) {
      Box band = plot.band(k, 0.84);
      figure.add(new Mark.Patch(band, 0xfff4f4f4));
      figure.add(traces.raster(band, trials, cells[k]));
      for (SpikeRaster.Trial trial : trials) {
        int[] counts = traces.counts(trial, cells[k]).toArray();
        int[] fired = IntStream.range(0, counts.length).filter(i -> counts[i] > 0).toArray();
        figure.rows(
            ids.get(k),
            trial.repeat(),
            Rows.pick(traces.numbers(), fired),
            Rows.pick(counts, fired));
      }
    }
    return Optional.of(figure);
  }

  static Figure groupMeans(CellSurvey survey, LabUnits units) {
    String unit = units.hertz().isPresent() ? units.rateUnit() : "spikes a bin";
    int groups = survey.cells().stream().mapToInt(CellSurvey.Cell::group).max().orElseThrow();
    Traces traces = new Traces(shown(Rows.all(survey.responses().get(0).length)), 0, units);
    String caption =
        traces.excerpt(survey.responses().get(0).length)
            + "The mean firing rate of each group's cells.";
    Figure figure = new Figure("groups", caption, Figure.WIDE, 0, "group", "frame", "rate");
    units.addSeconds(figure, "frame", "time_s");
    for (int group : IntStream.rangeClosed(1, groups).toArray()) {
      List<double[]> members =
          IntStream.range(0, survey.cells().size())
              .filter(cell -> survey.cells().get(cell).group() == group)
              .mapToObj(survey.responses()::get)
              .toList();
      double[] mean =
          Arrays.stream(traces.frames())
              .mapToDouble(
                  t -> members.stream().mapToDouble(response -> response[t]).average().orElse(0))
              .toArray();
      double[] rates = units.rates(mean);
      Axis rate = Axis.of(unit, 0, 1.3 * Arrays.stream(rates).max().orElse(1)).thinned();
      Plot plot = traces.panel(figure, 96, rate, group == groups);
      traces.line(plot, rates, Colours.series(group - 1));
      String name = "group " + group + ", " + AtlasSummary.count(members.size(), "cell", "cells");
      figure.label(plot.box().right() - 6, plot.box().top() + 10, name, 1);
      figure.rows(group, traces.frames(), rates);
    }
    return figure;
  }
}
