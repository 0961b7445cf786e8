package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.retigraph.model.trains.Stretch;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.LadderSummary;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.run.TrainResults;

/** What a cell's card shows of its spike trains. */
record CellTrainFigures(TrainResults trains, LabUnits units, int cell) {
  private static final int HEIGHT = 250;
  private static final int MOST_NEIGHBOURS = 4;
  private static final double ROW = 7;

  void addTo(Chapter card) {
    CellResults cells = trains.cells();
    card.paragraph(
        LadderSummary.gains(cells.results().overview().get(0).outputs().get(cell), cells.model()));
    List<Figure> figures = new ArrayList<>();
    figures.add(
        filters(
            "history",
            "What one of the cell's spikes adds to its own log-odds of firing, at its mean rate.",
            Map.of(cell, trains.model().history(cell))));
    Map<Integer, double[]> neighbours = new LinkedHashMap<>();
    trains
        .strongest(edge -> edge.to() == cell, MOST_NEIGHBOURS)
        .forEach(edge -> neighbours.put(edge.from(), edge.filter()));
    if (!neighbours.isEmpty()) {
      figures.add(
          filters(
              "coupling",
              "The same for one spike of each of its strongest neighbours.",
              neighbours));
    }
    figures.add(rasters());
    card.figures(figures);
  }

  /** Takes filters by the cell that fires. */
  private Figure filters(String name, String caption, Map<Integer, double[]> filters) {
    int lines = filters.containsKey(cell) ? 0 : filters.size();
    Figure figure =
        new Figure(name, caption, Figure.SMALL, HEIGHT + 17 * lines, "from", "lag_ms", "log_odds");
    double[][] all = filters.values().toArray(double[][]::new);
    double[] lags =
        IntStream.rangeClosed(1, all[0].length)
            .mapToDouble(lag -> lag * trains.model().bins().milliseconds())
            .toArray();
    double end = lags[lags.length - 1];
    Plot plot =
        Plot.filling(
            figure,
            lines,
            Axis.of("time after the spike (ms)", 0, end),
            Axis.withZero("log-odds", all));
    plot.guide(0, 0, end, 0);
    int k = 0;
    for (Map.Entry<Integer, double[]> own : filters.entrySet()) {
      plot.line(lags, own.getValue(), Colours.series(k), false);
      if (lines > 0) {
        plot.legend(k, "cell " + trains.id(own.getKey()), Colours.series(k));
      }
      figure.rows(trains.id(own.getKey()), Figure.rounded(lags), Figure.rounded(own.getValue()));
      k++;
    }
    return figure;
  }

  private Figure rasters() {
    Results results = trains.cells().results();
    Figure figure =
        new Figure(
            "rasters",
            StimulusSummary.about("An excerpt of the recorded spikes", results)
                + ", above trials that the model fired without seeing any of them.",
            Figure.WIDE,
            0,
            "train",
            "trial",
            "time");
    int[] frames =
        IntStream.range(trains.first(), trains.first() + trains.excerptFrames()).toArray();
    Traces traces = new Traces(frames, results.stimulus().first(), units);
    List<int[][]> recorded =
        trains.trials().stream().limit(trains.excerpts().size()).map(Stretch::spikes).toList();
    raster(figure, traces, "recorded", recorded, Colours.INK, false);
    raster(figure, traces, "sampled", trains.excerpts(), Colours.BLUE, true);
    return figure;
  }

  private void raster(
      Figure figure, Traces traces, String name, List<int[][]> trials, int colour, boolean last) {
    Axis byTrial = new Axis(name, trials.size() - 0.5, -0.5, Map.of());
    Plot plot = traces.panel(figure, ROW * trains.excerpts().size(), byTrial, last);
    int perFrame = trains.model().bins().perFrame();
    int start = traces.numbers()[0];
    double half = 0.4 * trials.size() / trains.excerpts().size();
    for (int trial = 0; trial < trials.size(); trial++) {
      for (int bin : trials.get(trial)[cell]) {
        if (bin < traces.frames().length * perFrame) {
          double time = units.time(start + (bin + 0.5) / perFrame);
          plot.line(
              new double[] {time, time},
              new double[] {trial - half, trial + half},
              colour,
              0.8,
              false);
          figure.row(name, trial, Figure.rounded(time));
        }
      }
    }
  }
}
