package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.pipeline.analysis.Angles;
import org.retigraph.pipeline.analysis.MeasuredTuning;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.tables.Provenance;
import org.retigraph.pipeline.report.tables.TuningTables;

/** The report of measured tuning: the population, and then a card for each cell. */
public final class TuningChapters {
  private TuningChapters() {}

  public static void write(
      MeasuredTuning tuning, Provenance provenance, Path folder, Resources resources)
      throws IOException {
    Reports.Origin origin = new Reports.Origin("", provenance);
    TuningTables tables = new TuningTables(tuning);
    TuningFigures figures = new TuningFigures(tuning);
    Chapter answer =
        new Chapter("The answer")
            .answer(tables.sentence())
            .notes(origin.notes())
            .figures(figures.population());
    Chapter cells = new Chapter("Cells").paragraph(method(tuning));
    int mostReliable =
        IntStream.range(0, tuning.cells().size())
            .boxed()
            .filter(cell -> !Double.isNaN(tuning.cells().get(cell).qualityIndex()))
            .max(Comparator.comparingDouble(cell -> tuning.cells().get(cell).qualityIndex()))
            .orElse(0);
    Card.addAll(
        cells,
        tables.columns(),
        cell -> {
          String id = tuning.cells().get(cell).id();
          return Card.of(
              Chapter.ofCell(id)
                  .figures(figures.curves(cell))
                  .figures(List.of(figures.trials(cell))));
        },
        mostReliable,
        folder.resolve("figures/cells.zip"),
        resources.threads());
    new Page("tuning by " + tuning.spikes().column(), List.of(answer, cells, origin.chapter()))
        .write(folder, resources.cache(), resources.log());
  }

  private static String method(MeasuredTuning tuning) {
    return "A rate is the mean over trials, with spontaneous firing left in. "
        + (tuning.angles().filter(Angles::coverDirections).isPresent()
            ? "The direction index is the length of the rates' vector sum over their plain sum, and"
                + " the preferred direction is that sum's angle, counted as in the table of trials."
                + " P is how often the index is as high in "
                + Angles.SHUFFLES
                + " shuffles of the trials. "
            : "")
        + (tuning.angles().filter(Angles::coverOrientations).isPresent()
            ? "The orientation index is the length of the vector sum at doubled angles, over the"
                + " plain sum. "
            : "")
        + "The quality index is the variance of the mean response over the mean of the trials'"
        + " variances, in bins of "
        + Axis.number(1000 * tuning.bin(), 3)
        + " ms: 1 if all trials are alike, and about 1 over their number for noise. Click a"
        + " heading to sort, and a cell for its card. The cards' figures are in figures/cells.zip.";
  }
}
