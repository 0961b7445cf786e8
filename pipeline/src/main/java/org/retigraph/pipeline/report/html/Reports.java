package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.analysis.SmoothnessTask;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.ExtractorRanking;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.PlainAnswer;
import org.retigraph.pipeline.report.tables.Provenance;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.report.tables.SweepResult;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.TrainResults;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Json;

/** Says which chapters each kind of report has: the answer first, settings and provenance last. */
public final class Reports {
  private static final String SETTINGS = "Settings and provenance";

  private Reports() {}

  /** What a result was made from: its experiment file's text, if any, and its provenance. */
  public record Origin(String settings, Provenance provenance) {
    Chapter chapter() {
      return new Chapter(SETTINGS)
          .file("experiment.yaml", settings)
          .file("provenance.json", Json.readable(provenance));
    }
  }

  /** A sentence on another result, and the words that lead to its report by a relative address. */
  public record Link(String sentence, String text, String address) {}

  /**
   * The report of a run.
   *
   * @param cells each cell's results, if the run has such; they then stand in for its targets'
   * @param trains its samples, if it predicts spike trains
   */
  public static void run(
      Pipeline.Explained run,
      Optional<CellResults> cells,
      Optional<TrainResults> trains,
      List<Link> links,
      Origin origin,
      Path folder)
      throws IOException {
    // What came from the cache says nothing of the cells, and is in the provenance.
    List<String> notes =
        origin.provenance().notes().stream()
            .filter(note -> !note.startsWith(RunLog.REUSED))
            .toList();
    Page results =
        cells.isPresent()
            ? AtlasChapters.of(cells.get(), trains, notes, folder)
            : TargetChapters.of(run, links, notes);
    results
        .with(List.of(RecordingChapter.of(run, folder)))
        .with(ModelChapter.ofBest(run))
        .with(List.of(origin.chapter()))
        .write(folder, run.results().resources().log());
  }

  public static void explanation(SavedModel model, Path folder, RunLog log) throws IOException {
    ModelCard card = model.card();
    Page found =
        model.atlas().isPresent()
            ? AtlasChapters.of(model.atlas().get(), card, folder)
            : new Page(card.title(), List.of(ModelChapter.of(model)));
    Chapter settings = new Chapter(SETTINGS).listing("model.json", Json.readable(card));
    found.with(List.of(settings)).write(folder, log);
  }

  public static void sweep(List<SweepResult> all, Origin origin, Path folder) throws IOException {
    Chapter answer =
        new Chapter("The answer")
            .answer(PlainAnswer.of(all))
            .paragraph(
                "Every model met the same draws. Intervals come from resampling stretches of time,"
                    + " or images, and draws.csv has each draw. Clock knows only the frame number.")
            .notes(origin.provenance().notes())
            .figures(new SweepFigures(all).figures())
            .table(Summary.sweepRows(all));
    String title = "a sweep over " + String.join(", ", all.get(0).varied().keySet());
    new Page(title, List.of(answer, origin.chapter()))
        .write(folder, all.get(0).results().resources().log());
  }

  public static void ranking(ExtractorRanking ranking, Origin origin, Path folder)
      throws IOException {
    Chapter answer =
        new Chapter("The answer")
            .answer(ranking.sentence())
            .paragraph(
                "Each frame is joined to the frames with the most similar features, but never to"
                    + " its neighbours in time or to its replays. Smoothness is the correlation"
                    + " between a frame's response and the mean of those frames' responses; for"
                    + " several targets it is their mean. Shifted is the same for responses that"
                    + " were moved away from their frames, as the mean and the highest of "
                    + SmoothnessTask.SHIFTS
                    + " shifts. All features count alike here, so a trained model can do well on an"
                    + " extractor that ranks low.")
            .notes(origin.provenance().notes())
            .figures(List.of(ScoreFigures.smoothness(ranking.entries())))
            .table(ranking.rows());
    new Page("extractors compared", List.of(answer, origin.chapter()))
        .write(folder, ranking.resources().log());
  }

  public static void cells(
      CellSurvey survey, Optional<FrameRate> rate, Provenance provenance, Path folder, RunLog log)
      throws IOException {
    Figure means = TimeFigures.groupMeans(survey, LabUnits.of(rate, false));
    Chapter groups =
        new Chapter("Groups")
            .answer(PlainAnswer.of(survey, rate))
            .paragraph(Summary.sentence(survey))
            .notes(provenance.notes())
            .figures(List.of(CellGraphFigure.of(survey), means));
    Chapter cells =
        new Chapter("Cells")
            .paragraph(
                "Bits a spike say how much a cell's mean rate varies over the stimulus. Reliability"
                    + " is the correlation between even and odd repeats. Low-pass is a cell's"
                    + " correlation with the mean of its neighbours on the graph, and high-pass the"
                    + " share of its variance left when that mean is taken away. Click a heading to"
                    + " sort.")
            .table(Summary.rows(survey, rate));
    Chapter origin = new Origin("", provenance).chapter();
    new Page(survey.cells().size() + " cells", List.of(groups, cells, origin)).write(folder, log);
  }

  public static void decoding(Decoding decoding, Origin origin, Path folder) throws IOException {
    Chapter answer =
        new Chapter("The answer")
            .answer(PlainAnswer.of(decoding))
            .paragraph(
                Summary.sentence(decoding)
                    + " "
                    + decoding.crossValidation().describe()
                    + " The decoder is a ridge regression of the frames' leading principal"
                    + " components on the cells' mean responses.")
            .notes(origin.provenance().notes())
            .figures(List.of(FrameFigures.reconstructions(decoding)));
    new Page("the stimulus, decoded from spikes", List.of(answer, origin.chapter()))
        .write(folder, decoding.resources().log());
  }
}
