package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import org.retigraph.pipeline.analysis.Smoothness;
import org.retigraph.pipeline.analysis.SmoothnessTask;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.ExtractorRanking;

/** The report of {@code retigraph compare}. */
public final class RankingReport {
  private static final int ROW = 24;

  private RankingReport() {}

  public static void write(ExtractorRanking ranking, Reports.Origin origin, Path folder)
      throws IOException {
    Page page = new Page("Retigraph: extractors compared");
    page.chapter("The answer");
    page.answer(ranking.sentence());
    page.paragraph(
        "Each frame is joined to the frames with the most similar features, but never to its"
            + " neighbours in time or to its replays. Smoothness is the correlation between a"
            + " frame's response and the mean of those frames' responses; for several targets it is"
            + " their mean. Shifted is the same for responses that were moved away from their"
            + " frames, as the mean and the highest of "
            + SmoothnessTask.SHIFTS
            + " shifts. All features count alike here, so a trained model can do well on an"
            + " extractor that ranks low.");
    origin.provenance().notes().forEach(page::note);
    page.figures("", List.of(figure(ranking.entries())));
    page.table(ranking.rows());
    Reports.finish(page, origin, folder, ranking.resources().log());
  }

  private static Figure figure(List<ExtractorRanking.Entry> entries) {
    Figure figure =
        new Figure(
            "smoothness",
            "How smooth the response is on each graph. A grey line runs from the mean for shifted"
                + " responses to the highest.",
            Figure.WIDE,
            56 + ROW * entries.size(),
            "features",
            "smoothness",
            "shifted",
            "highest_shifted");
    DoubleStream values =
        entries.stream()
            .map(ExtractorRanking.Entry::smoothness)
            .flatMapToDouble(
                own -> DoubleStream.of(0, own.value(), own.shifted(), own.highestShifted()));
    Plot plot =
        Plot.filling(
            figure,
            0,
            Axis.around("correlation with the neighbours' mean response", values),
            Axis.named(
                "",
                entries.stream().map(entry -> Figure.clipped(entry.title(), 56)).toList(),
                true));
    plot.guide(0, -1, 0, entries.size());
    for (int k = 0; k < entries.size(); k++) {
      Smoothness own = entries.get(k).smoothness();
      plot.segment(own.shifted(), k, own.highestShifted(), k, Colours.GREY);
      plot.dot(own.value(), k, Colours.series(0));
      figure.row(entries.get(k).title(), own.value(), own.shifted(), own.highestShifted());
    }
    return figure;
  }
}
