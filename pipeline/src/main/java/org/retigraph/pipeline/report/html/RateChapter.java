package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.RateSummary;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.RateScore;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;

/** The report's account of firing rates: all cells together, each cell, and a few over time. */
final class RateChapter {
  private static final int SHOWN_FRAMES = 300;

  private RateChapter() {}

  static void add(Page page, Results results, List<String> notes) {
    TargetResult all = results.targets().get(0);
    List<TargetResult> cells = results.targets().subList(1, results.targets().size());
    boolean stills = results.recording().stills().isPresent();
    page.chapter(StimulusSummary.about("The answer", results));
    RateSummary.sentences(results).forEach(page::answer);
    page.paragraph(
        results.describe()
            + " Bits a spike are what a prediction gains over each cell's mean rate, in Poisson"
            + " log-likelihood. Intervals are 95 %, from resampling "
            + (stills
                ? "images or their groups."
                : "stretches of time. Clock knows only when a frame was shown.")
            + (all.control(TargetResult.CEILING).isPresent()
                ? " The ceiling is what the other repeats of the same stimulus predict."
                : ""));
    notes.forEach(page::note);
    page.table(RateSummary.rows(results));
    int best = all.models().indexOf(all.best());
    List<Figure> figures = new ArrayList<>(List.of(ScoreFigures.scores(all)));
    if (cells.size() > 1) {
      figures.add(byCell(cells));
    }
    int[] ranked =
        Arrays.stream(
                Rows.largest(
                    cells.stream().mapToDouble(cell -> correlation(cell, best)).toArray(),
                    cells.size()))
            .filter(cell -> cells.get(cell).models().get(best).verdict() != Verdict.UNDECIDABLE)
            .toArray();
    if (ranked.length > 0) {
      figures.add(overTime(results, all.best(), ranked[0], "best"));
    }
    if (ranked.length > 2) {
      figures.add(overTime(results, all.best(), ranked[ranked.length / 2], "median"));
    }
    page.figures(StimulusSummary.fileName(results), figures);
    page.chapter(StimulusSummary.about("Each cell", results));
    page.paragraph("Click a heading to sort.");
    page.table(RateSummary.cellRows(results));
  }

  /** Cells are picked by this, since the most bits a spike go to those that hardly fire. */
  private static double correlation(TargetResult cell, int model) {
    double correlation = ((RateScore) cell.models().get(model).score()).correlation().value();
    return Double.isFinite(correlation) ? correlation : 0;
  }

  /** A cell with no held-out spike has none, and counts as 0. */
  private static double bits(TargetResult cell, int model) {
    double bits = cell.models().get(model).score().headline().value();
    return Double.isFinite(bits) ? bits : 0;
  }

  private static Figure byCell(List<TargetResult> cells) {
    List<Evaluation> models = cells.get(0).models();
    int[] order =
        Rows.largest(cells.stream().mapToDouble(cell -> bits(cell, 0)).toArray(), cells.size());
    Figure figure =
        new Figure(
            "population",
            "Each cell's held-out bits a spike, in the order that "
                + ScoreFigures.name(models.get(0))
                + " gives them.",
            Figure.NARROW,
            280 + 17 * models.size(),
            "target",
            "model",
            "bits_per_spike");
    DoubleStream values =
        cells.stream()
            .flatMapToDouble(
                cell -> IntStream.range(0, models.size()).mapToDouble(m -> bits(cell, m)));
    Plot plot =
        Plot.filling(
            figure,
            models.size(),
            Axis.whole("cell, by rank", 0, cells.size() + 1),
            Axis.around("bits a spike", DoubleStream.concat(DoubleStream.of(0), values)));
    plot.guide(0, 0, cells.size() + 1, 0);
    for (int m = models.size() - 1; m >= 0; m--) {
      plot.legend(m, ScoreFigures.name(models.get(m)), Colours.series(m));
      for (int rank = 0; rank < order.length; rank++) {
        TargetResult cell = cells.get(order[rank]);
        plot.dot(rank + 1, bits(cell, m), Colours.series(m));
        figure.row(cell.name(), ScoreFigures.name(models.get(m)), bits(cell, m));
      }
    }
    return figure;
  }

  /**
   * Frames from the middle of the recording, in seconds and spikes a second if the frame rate is
   * known.
   */
  private static Figure overTime(Results results, Evaluation model, int cell, String which) {
    SpikeRates population = (SpikeRates) model.combination().target().whole();
    int[] all = results.stimulus().frames();
    int first = results.stimulus().first();
    boolean stills = results.recording().stills().isPresent();
    int[] frames =
        Arrays.copyOfRange(
            all, all.length / 2, Math.min(all.length / 2 + SHOWN_FRAMES, all.length));
    Optional<FrameRate> rate =
        results.recording().stimuli().get(0).rate().filter(unused -> !stills);
    double hertz = rate.map(FrameRate::hertz).orElse(1.0);
    double[] counts =
        population.spikes().meanCounts(population.cells()[cell], population.spikes()::inUse);
    float[] rates = model.fits().heldOutRates(cell);
    double[] times = Arrays.stream(frames).mapToDouble(frame -> (frame - first) / hertz).toArray();
    double[] recorded = Arrays.stream(frames).mapToDouble(frame -> hertz * counts[frame]).toArray();
    double[] predicted = Arrays.stream(frames).mapToDouble(frame -> hertz * rates[frame]).toArray();
    Figure figure =
        new Figure(
            which + "-cell",
            "The "
                + which
                + " cell by correlation, "
                + population.ids().get(cell)
                + ": its recorded rate, and what "
                + ScoreFigures.name(model)
                + " predicted for each frame while it was held out.",
            Figure.WIDE,
            280,
            "time",
            "recorded",
            "predicted");
    IntStream.range(0, frames.length).forEach(i -> figure.row(times[i], recorded[i], predicted[i]));
    Plot plot =
        Plot.filling(
            figure,
            2,
            Axis.of(
                rate.isPresent() ? "time (s)" : stills ? "image" : "time (frames)",
                times[0],
                times[times.length - 1] + 1 / hertz),
            Axis.around(
                rate.isPresent() ? "spikes a second" : stills ? "spikes" : "spikes a frame",
                Stream.of(new double[] {0}, recorded, predicted).flatMapToDouble(Arrays::stream)));
    plot.line(times, recorded, Colours.GREY, false);
    plot.line(times, predicted, Colours.BLUE, false);
    plot.legend(0, "recorded", Colours.GREY);
    plot.legend(1, "predicted", Colours.BLUE);
    return figure;
  }
}
