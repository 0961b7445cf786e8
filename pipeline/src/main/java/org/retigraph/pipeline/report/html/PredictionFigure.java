package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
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
  private static final int SHOWN_FRAMES = 360;
  private static final int MOST_IMAGES = 600;
  private static final int MOST_TRIALS = 100;

  Figure draw() {
    SpikeRaster spikes = run.population().spikes();
    double[] counts = spikes.meanCounts(run.population().cells()[cell], spikes::inUse);
    float[] rates = run.together().fits().heldOut(cell);
    int[] frames = shown();
    double[] recorded = units.rates(Rows.pick(counts, frames));
    double[] predicted = Arrays.stream(frames).mapToDouble(t -> units.rate(rates[t])).toArray();
    return units.stills()
        ? byImage(frames, recorded, predicted)
        : overTime(
            new Traces(frames, run.results().stimulus().first(), units), recorded, predicted);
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
        StimulusSummary.about("The recorded rate", run.results())
            + (rows > 0 ? ", as the mean of " + trials.size() + " trials," : "")
            + " in grey, and in blue what was predicted for each frame while it was held out."
            + (rows > 0
                ? " Below are the spikes of "
                    + (rows < trials.size() ? "the first " + rows + " trials." : "each trial.")
                : "");
    Figure figure = new Figure(name(), caption, Figure.WIDE, 0, "time", "recorded", "predicted");
    Plot plot = traces.panel(figure, units.rateUnit(), rows == 0, recorded, predicted);
    traces.recorded(plot, recorded);
    traces.line(plot, predicted, Colours.BLUE);
    figure.rows(
        Figure.rounded(traces.times()), Figure.rounded(recorded), Figure.rounded(predicted));
    if (rows > 0) {
      Map<Double, String> ends = Map.of(1.0, "1", (double) rows, Integer.toString(rows));
      Axis byTrial = new Axis("trial", rows + 0.5, 0.5, new TreeMap<>(ends));
      Box box = traces.panel(figure, Math.min(120, Math.max(40, 6 * rows)), byTrial, true).box();
      figure.add(traces.raster(box, trials.subList(0, rows), run.population().cells()[cell]));
    }
    return figure;
  }
}
