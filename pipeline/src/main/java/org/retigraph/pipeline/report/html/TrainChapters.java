package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.AtlasSummary;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.LadderSummary;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.run.TrainResults;
import org.retigraph.pipeline.stage.score.TargetResult;

/** The chapters of a run on spike trains: the ladder of scores, the graph, and the samples. */
final class TrainChapters {
  private TrainChapters() {}

  static String answer(TrainResults trains) {
    CellResults cells = trains.cells();
    return (cells.results().ofSeveralStimuli()
            ? "For '" + cells.results().stimulus().name() + "': "
            : "")
        + LadderSummary.gains(cells.results().overview().get(0), cells.model());
  }

  /** It is empty unless some prediction reads recorded spikes. */
  static Chapter ladder(List<CellResults> scored) {
    Chapter chapter = new Chapter("History and coupling");
    for (CellResults cells : scored) {
      Results results = cells.results();
      TargetResult all = results.overview().get(0);
      if (!all.withHistory().isEmpty()) {
        chapter.paragraph(
            results.describe()
                + " "
                + LadderSummary.describe(results)
                + " The rungs are the stimulus alone, then with the cell's own spikes (history),"
                + " and then with its neighbours' too (coupling). Each gain has a paired 95 %"
                + " interval.");
        chapter.table(LadderSummary.rows(results));
        chapter.figures(StimulusSummary.fileName(results), List.of(gains(all)));
      }
    }
    return chapter;
  }

  private static Figure gains(TargetResult all) {
    Bars rows =
        new Bars(
            "ladder",
            "What each rung gains over the one below it in held-out frames, with paired 95 %"
                + " intervals.",
            "model",
            "gain",
            "low",
            "high");
    all.withHistory().stream()
        .filter(own -> own.judgement().isPresent())
        .forEach(own -> rows.add(own.model() + " on " + own.features(), own.gain(), Colours.BLUE));
    return rows.asBars("bits a spike");
  }

  static List<Chapter> of(TrainResults trains, LabUnits units) {
    return List.of(graph(trains, units), samples(trains, units));
  }

  private static Chapter graph(TrainResults trains, LabUnits units) {
    Chapter chapter = new Chapter("The graph of cells");
    int cells = trains.model().cells();
    if (cells < 2) {
      return chapter;
    }
    chapter.paragraph(
        "Of "
            + (long) cells * (cells - 1)
            + " possible edges, the model of all training frames has "
            + trains.edges().size()
            + ", which coupling.csv lists. An edge says that one cell's spikes help to predict"
            + " another's, beyond the stimulus. Shared input does that as well as a connection"
            + " does.");
    listPairs(
        chapter,
        "These edges join units that the atlas flags as one neuron, and coupling.csv marks them as"
            + " duplicate. They may come from spike sorting, as may what they add to the scores: ",
        trains.edges().stream()
            .filter(trains::joinsDuplicates)
            .map(edge -> trains.id(edge.from()) + " to " + trains.id(edge.to()))
            .toList());
    listPairs(
        chapter,
        "These pairs were left uncoupled, as they share so many spikes that they may be one"
            + " neuron: ",
        trains.model().barred().stream()
            .map(pair -> trains.id(pair.first()) + " and " + trains.id(pair.second()))
            .toList());
    return trains.edges().isEmpty()
        ? chapter
        : chapter.figures(List.of(CouplingFigure.of(trains, units)));
  }

  private static void listPairs(Chapter chapter, String lead, List<String> pairs) {
    if (!pairs.isEmpty()) {
      chapter.paragraph(lead + String.join("; ", pairs) + ".");
    }
  }

  private static Chapter samples(TrainResults trains, LabUnits units) {
    int trials = trains.trials().size();
    int[] cells = Rows.all(trains.model().cells());
    Results results = trains.cells().results();
    SampleFigures figures = new SampleFigures(trains, units);
    return new Chapter("Sampled against recorded spikes")
        .paragraph(
            "The model fired on its own, seeing no recorded spike, in "
                + AtlasSummary.count(trials, "trial", "trials")
                + " of "
                + units.duration(trains.trials().get(0).frames())
                + (results.ofSeveralStimuli()
                    ? " of '" + results.stimulus().name() + "'"
                    : " of the stimulus")
                + ". It gave "
                + Arrays.stream(cells).mapToLong(trains.sampled()::spikes).sum()
                + " spikes, where "
                + Arrays.stream(cells).mapToLong(trains.recorded()::spikes).sum()
                + " were recorded. Its rates are the held-out ones"
                + (results.stimulus().use() == Use.TEST
                    ? "."
                    : ", but its history and coupling may have been trained on these spikes.")
                + " Noise is a count in "
                + Axis.number(trains.recorded().windowMilliseconds(), 2)
                + (trials > 1
                    ? " ms less its mean over the trials."
                    : " ms less the predicted rate. With one trial, the recorded noise includes"
                        + " that rate's errors."))
        .figures(figures.ofCells())
        .figures(figures.ofPairs())
        .figures(figures.correlograms());
  }
}
