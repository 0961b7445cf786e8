package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.Glossary;
import org.retigraph.pipeline.report.tables.RateSummary;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.util.settings.Values;

/** How well the population's rates were predicted on one stimulus, with the models side by side. */
final class PopulationChapter {
  /** The other models that get a figure of their own. */
  private static final int MOST_COMPARED = 5;

  private static final int HEIGHT = 278;

  /** For each unit of correlation. */
  private static final int BINS = 20;

  private PopulationChapter() {}

  static Chapter of(CellResults run) {
    Results results = run.results();
    TargetResult all = results.targets().get(0);
    Chapter chapter = new Chapter(StimulusSummary.about("The population", results));
    chapter.paragraph(String.join(" ", Summary.sentences(results)));
    List<List<String>> rows = Summary.rows(results);
    chapter.table(rows);
    chapter.paragraph(
        results.describe()
            + " Intervals are 95 %, from resampling "
            + (results.recording().stills().isPresent()
                ? "images or their groups."
                : "stretches of time."));
    chapter.definitions(Glossary.of(List.of(results), rows.get(0)));
    RateSummary.gain(run).ifPresent(chapter::paragraph);
    List<Figure> figures = new ArrayList<>();
    if (run.cells() > 1) {
      figures.add(correlations(run));
      IntStream.range(0, all.models().size())
          .filter(other -> other != run.model() && judged(run).length > 0)
          .limit(MOST_COMPARED)
          .forEach(other -> figures.add(comparison(run, other)));
    }
    figures.add(ScoreFigures.scores(all, new ModelColours(run.model())));
    return chapter.figures(StimulusSummary.fileName(results), figures);
  }

  private static boolean predicted(CellResults run, int cell) {
    return run.evaluation(cell).verdict().predicts();
  }

  private static int[] judged(CellResults run) {
    return IntStream.range(0, run.cells())
        .filter(cell -> run.evaluation(cell).verdict() != Verdict.UNDECIDABLE)
        .toArray();
  }

  private static Figure correlations(CellResults run) {
    Figure figure =
        new Figure(
            "population",
            "The cells by the correlation of their recorded counts with what "
                + ScoreFigures.name(run.together())
                + " predicts. Those that are not shown to be predicted are grey.",
            Figure.SMALL,
            HEIGHT,
            "cell",
            "correlation",
            "verdict");
    // Bins run from -1 to 1: all cells, and then the predicted ones.
    int[][] counts = new int[2][2 * BINS];
    for (int cell = 0; cell < run.cells(); cell++) {
      double correlation = run.score(cell).value(Measure.CORRELATION);
      if (Double.isFinite(correlation)) {
        int bin = (int) Math.max(0, Math.min(2 * BINS - 1, (correlation + 1) * BINS));
        counts[0][bin]++;
        counts[1][bin] += predicted(run, cell) ? 1 : 0;
      }
      figure.row(
          run.profile(cell).id(), correlation, Values.format(run.evaluation(cell).verdict()));
    }
    int first = IntStream.range(0, BINS).filter(bin -> counts[0][bin] > 0).min().orElse(BINS);
    Plot plot =
        Plot.filling(
            figure,
            0,
            Axis.of("held-out correlation", (double) first / BINS - 1, 1),
            Axis.whole(
                "cells", 0, 1.06 * Math.max(1, Arrays.stream(counts[0]).max().orElseThrow())));
    for (int bin = first; bin < 2 * BINS; bin++) {
      double from = (bin + 0.05) / BINS - 1;
      plot.patch(from, counts[1][bin], from + 0.9 / BINS, counts[0][bin], Colours.BAR);
      plot.patch(from, 0, from + 0.9 / BINS, counts[1][bin], Colours.BLUE);
    }
    return figure;
  }

  private static Figure comparison(CellResults run, int other) {
    Evaluation rival = run.results().targets().get(0).models().get(other);
    String own = ScoreFigures.name(run.together());
    Figure figure =
        new Figure(
            "against-" + rival.features() + "-" + rival.model(),
            "Each cell's held-out bits a spike under two models. Above the line, "
                + own
                + " is the better.",
            Figure.SMALL,
            HEIGHT,
            "cell",
            "bits_per_spike",
            "other_bits_per_spike");
    int[] judged = judged(run);
    double[] ys =
        Arrays.stream(judged).mapToDouble(cell -> run.score(cell).headline().value()).toArray();
    double[] xs =
        Arrays.stream(judged)
            .mapToDouble(cell -> run.models(cell).get(other).score().headline().value())
            .toArray();
    Plot plot =
        Plot.diagonal(
            figure, Figure.clipped(ScoreFigures.name(rival), 36), xs, Figure.clipped(own, 36), ys);
    for (int k : Rows.all(judged.length)) {
      int colour = Colours.faded(predicted(run, judged[k]) ? Colours.BLUE : Colours.GREY, 0.6);
      figure.ofCell(run.profile(judged[k]).id(), () -> plot.dot(xs[k], ys[k], 2.5, colour));
      figure.row(run.profile(judged[k]).id(), ys[k], xs[k]);
    }
    return figure;
  }
}
