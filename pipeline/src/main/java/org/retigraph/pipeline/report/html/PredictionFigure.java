package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.AtlasUnits;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/** One cell's held-out prediction beside what was recorded. */
record PredictionFigure(CellResults run, AtlasUnits units, int cell) {
  private static final int SHOWN_FRAMES = 360;
  private static final int MOST_IMAGES = 600;
  private static final int MOST_TRIALS = 100;

  Figure draw() {
    SpikeRaster spikes = run.population().spikes();
    double[] counts = spikes.meanCounts(run.population().cells()[cell], spikes::inUse);
    float[] rates = run.together().fits().heldOutRates(cell);
    int[] frames = shown();
    double[] recorded = Arrays.stream(frames).mapToDouble(t -> units.rate(counts[t])).toArray();
    double[] predicted = Arrays.stream(frames).mapToDouble(t -> units.rate(rates[t])).toArray();
    Axis axis =
        Axis.around(
            units.rateUnit(),
            Stream.of(new double[1], recorded, predicted).flatMapToDouble(Arrays::stream));
    return units.stills()
        ? byImage(frames, recorded, predicted, axis)
        : overTime(frames, recorded, predicted, axis);
  }

  /** All cells show the same stretch, from the middle of the stimulus, so that none is picked. */
  private int[] shown() {
    int[] all = run.results().stimulus().frames();
    if (units.stills()) {
      return Rows.thinned(all, MOST_IMAGES);
    }
    int from = all[Math.max(0, (all.length - SHOWN_FRAMES) / 2)];
    return IntStream.range(from, Math.min(all[all.length - 1] + 1, from + SHOWN_FRAMES)).toArray();
  }

  private String name() {
    return (StimulusSummary.fileName(run.results()) + " prediction").strip();
  }

  private Figure byImage(int[] images, double[] recorded, double[] predicted, Axis axis) {
    Figure figure =
        new Figure(
            name(),
            "Each image's mean recorded count against what was predicted while it was held out.",
            Figure.SMALL,
            250,
            "image",
            "recorded",
            "predicted");
    Plot plot =
        Plot.filling(
            figure, 0, labelled(axis, "predicted ").thinned(), labelled(axis, "recorded "));
    plot.guide(axis.from(), axis.from(), axis.to(), axis.to());
    for (int i = 0; i < images.length; i++) {
      plot.dot(predicted[i], recorded[i], 2, Colours.faded(Colours.BLUE, 0.5));
      figure.row(
          run.results().recording().id(images[i]),
          Panels.rounded(recorded[i]),
          Panels.rounded(predicted[i]));
    }
    return figure;
  }

  private static Axis labelled(Axis axis, String first) {
    return new Axis(first + axis.label(), axis.from(), axis.to(), axis.ticks());
  }

  private Figure overTime(int[] frames, double[] recorded, double[] predicted, Axis axis) {
    SpikeRaster spikes = run.population().spikes();
    List<SpikeRaster.Trial> trials =
        spikes.trials().stream()
            .filter(trial -> spikes.inUse(trial) && trial.holds(frames[0]))
            .toList();
    int rows = trials.size() > 1 ? Math.min(MOST_TRIALS, trials.size()) : 0;
    double rasterHeight = Math.min(120, Math.max(rows > 0 ? 40 : 0, 6 * rows));
    Figure figure =
        new Figure(
            name(),
            StimulusSummary.about("The recorded rate", run.results())
                + (rows > 0 ? ", as the mean of " + trials.size() + " trials," : "")
                + " in grey, and in blue what was predicted for each frame while it was held out."
                + (rows > 0
                    ? " Below are the spikes of "
                        + (rows < trials.size() ? "the first " + rows + " trials." : "each trial.")
                    : ""),
            Figure.WIDE,
            210 + rasterHeight,
            "time",
            "recorded",
            "predicted");
    double step = 1 / units.rate(1);
    double[] times =
        Arrays.stream(frames)
            .mapToDouble(t -> (t - run.results().stimulus().first()) * step)
            .toArray();
    Axis time =
        Axis.of(
            units.hertz().isPresent() ? "time (s)" : "time (frames)",
            times[0],
            times[times.length - 1] + step);
    Plot plot =
        Plot.drawn(
            figure,
            new Box(64, 10, Figure.WIDE - 80, rows > 0 ? 148 : 158),
            9,
            rows > 0 ? new Axis("", time.from(), time.to(), Map.of()) : time,
            axis);
    for (int i = 0; i < frames.length; i++) {
      if (recorded[i] > 0) {
        plot.patch(times[i], 0, times[i] + step, recorded[i], Colours.grey(180));
      }
      figure.row(
          Panels.rounded(times[i]), Panels.rounded(recorded[i]), Panels.rounded(predicted[i]));
    }
    plot.line(
        Arrays.stream(times).map(start -> start + step / 2).toArray(),
        predicted,
        Colours.BLUE,
        false);
    if (rows > 0) {
      Axis byTrial =
          new Axis(
              "trial",
              rows + 0.5,
              0.5,
              new TreeMap<>(Map.of(1.0, "1", (double) rows, Integer.toString(rows))));
      figure.add(
          raster(
              Plot.under(plot, rasterHeight, time, byTrial).box(),
              trials.subList(0, rows),
              frames));
    }
    return figure;
  }

  /** Darker with more spikes, and faint where the cell was not observed. */
  private Mark raster(Box box, List<SpikeRaster.Trial> trials, int[] frames) {
    int own = run.population().cells()[cell];
    return new Mark.Raster(
        box,
        frames.length,
        trials.stream()
            .flatMapToInt(
                trial ->
                    Arrays.stream(frames).map(t -> trial.counts()[own][t - trial.firstFrame()]))
            .map(
                count ->
                    count < 0
                        ? Colours.FAINT
                        : Colours.faded(Colours.INK, 1 - Math.pow(0.35, count)))
            .toArray());
  }
}
