package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.analysis.SmoothnessTask;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.Column;
import org.retigraph.pipeline.report.tables.ExtractorRanking;
import org.retigraph.pipeline.report.tables.Glossary;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.PlainAnswer;
import org.retigraph.pipeline.report.tables.Provenance;
import org.retigraph.pipeline.report.tables.Standings;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.report.tables.SweepResult;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.TrainResults;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.util.Release;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Json;

/** Says which chapters each kind of report has: the answer first, settings and provenance last. */
public final class Reports {
  private static final String SETTINGS = "Settings and provenance";

  private Reports() {}

  /** What a result was made from: its experiment file's text, if any, and its provenance. */
  public record Origin(String settings, Provenance provenance) {
    /** What came from the cache says nothing of the cells, and is only in the provenance. */
    List<String> notes() {
      // A report may be sent on, without the line that the demo prints.
      Path demo = Release.assets().resolve("demo/spikes.npy").toAbsolutePath().normalize();
      return Stream.concat(
              Stream.of(
                      "The demo recording is simulated: model ganglion cells that watch a generated"
                          + " movie.")
                  .filter(unused -> provenance.sha256().containsKey(demo.toString())),
              provenance.notes().stream().filter(note -> !note.startsWith(RunLog.REUSED)))
          .toList();
    }

    Chapter chapter() {
      return new Chapter(SETTINGS)
          .file("experiment.yaml", settings)
          .file("provenance.json", Json.readable(provenance));
    }
  }

  /**
   * The report of a run.
   *
   * @param cells each cell's results, if the run has such; they then stand in for its targets'
   * @param trains its samples, if it predicts spike trains
   * @param second another run's results on the same recording, whose atlas follows
   */
  public static void run(
      Pipeline.Explained run,
      Optional<CellResults> cells,
      Optional<TrainResults> trains,
      Optional<CellResults> second,
      Origin origin,
      Path folder)
      throws IOException {
    Page results =
        cells.isPresent()
            ? AtlasChapters.of(cells.get(), trains, origin.notes(), folder)
            : TargetChapters.of(run, second, origin.notes());
    results
        .with(second.isPresent() ? AtlasChapters.asSecondQuestion(second.get(), folder) : List.of())
        .with(List.of(RecordingChapter.of(run, folder)))
        .with(ModelChapter.ofBest(run))
        .with(List.of(origin.chapter()))
        .write(folder, run.results().resources().cache(), run.results().resources().log());
  }

  public static void explanation(SavedModel model, Path folder, RunLog log) throws IOException {
    ModelCard card = model.card();
    Page found =
        model.atlas().isPresent()
            ? AtlasChapters.of(model.atlas().get(), card, folder)
            : new Page(card.title(), ModelChapter.ofSaved(model));
    Chapter settings = new Chapter(SETTINGS).listing("model.json", Json.readable(card));
    found.with(List.of(settings)).write(folder, Cache.NONE, log);
  }

  public static void sweep(List<SweepResult> all, Origin origin, Path folder) throws IOException {
    List<List<String>> rows = Summary.sweepRows(all);

    Chapter answer =
        new Chapter("The answer")
            .answers(Standings.answers(Standings.of(all)))
            .answer(PlainAnswer.of(all))
            .paragraph(
                "Intervals are 95 %, from resampling stretches of time, or images, and draws.csv"
                    + " has each fold. The best of many scores is a little too high, so confirm it"
                    + " on another recording.")
            .figures(new SweepFigures(all).figures())
            .notes(origin.notes())
            .table(rows)
            .definitions(Glossary.of(all.stream().map(SweepResult::results).toList(), rows.get(0)));
    String title = "a sweep over " + String.join(", ", all.get(0).varied().keySet());
    new Page(title, List.of(answer, origin.chapter()))
        .write(
            folder,
            all.get(0).results().resources().cache(),
            all.get(0).results().resources().log());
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
            .notes(origin.notes())
            .figures(List.of(ScoreFigures.smoothness(ranking.entries())))
            .table(ranking.rows());
    new Page("extractors compared", List.of(answer, origin.chapter()))
        .write(folder, ranking.resources().cache(), ranking.resources().log());
  }

  public static void cells(
      CellSurvey survey, Optional<FrameRate> rate, Provenance provenance, Path folder, RunLog log)
      throws IOException {
    Origin origin = new Origin("", provenance);
    Figure means = TimeFigures.groupMeans(survey, LabUnits.of(rate, false));
    Chapter groups =
        new Chapter("Groups")
            .answer(PlainAnswer.of(survey, rate))
            .paragraph(Summary.sentence(survey))
            .notes(origin.notes())
            .figures(List.of(CellGraphFigure.of(survey), means));
    List<CellSurvey.Cell> ranked = survey.ranked();
    Chapter cells =
        new Chapter("Cells")
            .paragraph(
                "Information says how much a cell's mean rate varies over the stimulus; it is no"
                    + " model's score. Reliability is the correlation between even and odd trials."
                    + " Low-pass is a cell's correlation with the mean of its neighbours on the"
                    + " graph, and high-pass the share of its variance left when that mean is taken"
                    + " away. Click a heading to sort.")
            .table(Column.of(Summary.rows(survey, rate)), row -> Optional.of(ranked.get(row).id()));
    new Page(survey.cells().size() + " cells", List.of(groups, cells, origin.chapter()))
        .write(folder, Cache.NONE, log);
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
            .notes(origin.notes())
            .figures(List.of(FrameFigures.reconstructions(decoding)));
    new Page("the stimulus, decoded from spikes", List.of(answer, origin.chapter()))
        .write(folder, decoding.resources().cache(), decoding.resources().log());
  }
}
