package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/** One cell's held-out prediction beside what was recorded. */
record PredictionFigure(CellResults run, LabUnits units, int cell) {
  /** The least, unless the stimulus is shorter. One under twice as long is shown whole. */
  private static final int SHOWN_FRAMES = 360;

  private static final int MOST_IMAGES = 600;
  private static final int MOST_TRIALS = 100;

  Figure draw() {
    SpikeRaster spikes = run.population().spikes();
    double[] counts = spikes.meanCounts(run.population().cells()[cell], spikes::inUse);
    float[] rates = run.together().fits().heldOut(cell);
    int[] frames = shown(counts);
    double[] recorded = units.rates(Rows.pick(counts, frames));
    double[] predicted = Arrays.stream(frames).mapToDouble(t -> units.rate(rates[t])).toArray();
    return units.stills()
        ? byImage(frames, recorded, predicted)
        : overTime(
            new Traces(frames, run.results().stimulus().first(), units), recorded, predicted);
  }

  /**
   * The stretch that holds the cell's median spike, when stretches are ordered by their spikes. So
   * a sparse cell fires in it, and how well it is predicted has no say.
   */
  private int[] shown(double[] counts) {
    int[] all = run.results().stimulus().frames();
    if (units.stills()) {
      return Rows.thinned(all, MOST_IMAGES);
    }
    int end = all[all.length - 1] + 1;
    int stretches = Math.max(1, (end - all[0]) / SHOWN_FRAMES);
    int length = (end - all[0]) / stretches;
    IntFunction<IntStream> stretch =
        k -> IntStream.range(all[0] + k * length, all[0] + (k + 1) * length);
    double[] spikes =
        IntStream.range(0, stretches)
            .mapToDouble(
                k -> stretch.apply(k).mapToDouble(t -> counts[t]).filter(Double::isFinite).sum())
            .toArray();
    return stretch.apply(typical(spikes)).toArray();
  }

  /** The position of the count that holds the median item, with the counts in ascending order. */
  static int typical(double[] counts) {
    int[] order = Rows.sortedBy(counts);
    double left = Arrays.stream(counts).sum() / 2 - counts[order[0]];
    int k = 0;
    while (left > 0) {
      left -= counts[order[++k]];
    }
    return order[k];
  }

  private String name() {
    return (StimulusSummary.fileName(run.results()) + " prediction").strip();
  }

  private Figure byImage(int[] images, double[] recorded, double[] predicted) {
    String caption =
        "Each image's mean recorded count against what was predicted while it was held out.";
    Figure figure =
        new Figure(name(), caption, Figure.SMALL, 250, "image", "recorded", "predicted");
    String unit = units.rateUnit();
    Plot.diagonal(figure, "predicted " + unit, predicted, "recorded " + unit, recorded)
        .dots(predicted, recorded, 2, i -> Colours.faded(Colours.BLUE, 0.5));
    figure.rows(
        Arrays.stream(images).map(run.results().recording()::id).toArray(),
        Figure.rounded(recorded),
        Figure.rounded(predicted));
    return figure;
  }

  private Figure overTime(Traces traces, double[] recorded, double[] predicted) {
    SpikeRaster spikes = run.population().spikes();
    List<SpikeRaster.Trial> trials = traces.trials(spikes).filter(spikes::inUse).toList();
    int rows = trials.size() > 1 ? Math.min(MOST_TRIALS, trials.size()) : 0;
    String caption =
        traces.excerpt(run.results().stimulus().frames().length)
            + StimulusSummary.about("The recorded rate", run.results())
            + (rows > 0 ? ", as the mean of " + trials.size() + " trials," : "")
            + " in grey, and in blue what was predicted for each frame while it was held out."
            + (rows > 0
                ? " Below are the spikes of "
                    + (rows < trials.size() ? "the first " + rows + " trials." : "each trial.")
                : "");
    String[] byTrial =
        IntStream.rangeClosed(1, rows).mapToObj(k -> "spikes_in_trial_" + k).toArray(String[]::new);
    Figure figure =
        new Figure(
            name(),
            caption,
            Figure.WIDE,
            0,
            Figure.joined(new String[] {"time", "recorded", "predicted"}, byTrial));
    Plot plot = traces.panel(figure, units.rateUnit(), rows == 0, recorded, predicted);
    traces.recorded(plot, recorded);
    traces.line(plot, predicted, Colours.BLUE);
    int id = run.population().cells()[cell];
    figure.rows(
        Stream.concat(
                Stream.of(traces.times(), recorded, predicted).map(Figure::rounded),
                trials.stream()
                    .limit(rows)
                    .map(
                        trial ->
                            traces
                                .counts(trial, id)
                                .mapToObj(n -> n < 0 ? "" : (Object) n)
                                .toArray()))
            .toArray());
    if (rows > 0) {
      Map<Double, String> ends = Map.of(1.0, "1", (double) rows, Integer.toString(rows));
      Axis down = new Axis("trial", rows + 0.5, 0.5, new TreeMap<>(ends));
      Box box = traces.panel(figure, Math.min(120, Math.max(40, 6 * rows)), down, true).box();
      figure.add(traces.raster(box, trials.subList(0, rows), id));
    }
    return figure;
  }
}
