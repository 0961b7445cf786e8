package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.PlainAnswer;
import org.retigraph.pipeline.report.tables.Provenance;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.report.tables.SweepResult;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.extract.FeatureBlock;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Json;

/**
 * Writes {@code report.html} and {@code figures/}: the answer first, settings and provenance last.
 */
public final class Reports {
  /** More would make a page too long to read and too large to send. */
  private static final int MOST_EXPLAINED = 4;

  private static final int DETAILED_OF_MANY = 2;

  private Reports() {}

  /** What a result was made from: its experiment file's text, and its provenance. */
  public record Origin(String settings, Provenance provenance) {}

  /** A sentence on another result, and the words that lead to its report by a relative address. */
  public record Link(String sentence, String text, String address) {}

  public static void run(Pipeline.Explained run, List<Link> links, Origin origin, Path folder)
      throws IOException {
    Results results = run.results();
    List<SavedModel> models = run.models();
    // What came from the cache says nothing of the cells, and is in the provenance.
    List<String> notes =
        origin.provenance().notes().stream()
            .filter(note -> !note.startsWith(RunLog.REUSED))
            .toList();
    Page page =
        results.byCell()
            ? AtlasChapters.of(CellResults.of(run), notes, folder)
            : labels(run, links, notes);
    recording(page, results, models, folder);
    if (!results.byCell()) {
      explanations(page, run);
    }
    finish(page, origin, folder, results.resources().log());
  }

  private static Page labels(Pipeline.Explained run, List<Link> links, List<String> notes) {
    Results results = run.results();
    Page page = new Page("Retigraph: predicting " + PlainAnswer.question(results));
    if (results.ofSeveralStimuli()) {
      page.chapter("The stimuli");
      page.paragraph("Each stimulus that is scored has its own chapter below.");
      page.table(StimulusSummary.rows(results));
      notes.forEach(page::note);
    }
    for (Results one : results.byStimulus()) {
      labels(page, one, run, links, results.ofSeveralStimuli() ? List.of() : notes);
    }
    return page;
  }

  /** The report on yes-or-no targets and counts. */
  private static void labels(
      Page page, Results results, Pipeline.Explained run, List<Link> links, List<String> notes) {
    page.chapter(StimulusSummary.about("The answer", results));
    PlainAnswer.of(results).forEach(page::answer);
    links.forEach(page::link);
    LabUnits units = LabUnits.of(results.recording());
    page.paragraph(
        results.describe()
            + (units.hertz().isPresent() ? " A frame lasts " + units.duration(1) + "." : "")
            + " Intervals are 95 %, from resampling "
            + (results.recording().stills().isPresent()
                ? "images. "
                    + (results.recording().spikes().isEmpty()
                        ? "Below, firing stands for the second class. "
                        : "")
                : "stretches of time. Clock knows only the frame number. ")
            + "Majority always gives the commonest answer."
            + (results.targets().get(0).control(TargetResult.CEILING).isPresent()
                ? " The ceiling is what the other repeats of the same stimulus predict."
                : ""));
    page.paragraph(String.join(" ", Summary.sentences(results)));
    notes.forEach(page::note);
    if (Summary.many(results)) {
      population(page, results, run);
    } else {
      page.table(Summary.rows(results));
    }
    detailed(results).forEach(target -> target(page, target, results));
  }

  /** All targets, or the best of many. */
  private static List<TargetResult> detailed(Results results) {
    return !Summary.many(results)
        ? results.targets()
        : results.targets().stream()
            .sorted(
                Comparator.comparing((TargetResult target) -> target.best().verdict())
                    .thenComparingDouble(target -> -target.best().score().headline().value()))
            .limit(DETAILED_OF_MANY)
            .toList();
  }

  private static void explanations(Page page, Pipeline.Explained run) {
    List<SavedModel> models = run.models();
    List<SavedModel> explained =
        detailed(run.results()).stream()
            .flatMap(target -> target.models().stream())
            .flatMap(model -> run.modelOf(model).stream())
            .filter(model -> !model.predictsRates())
            .sorted(Comparator.comparing(model -> model.explanation().insight().metric().isEmpty()))
            .limit(MOST_EXPLAINED)
            .toList();
    explained.forEach(model -> ModelChapter.add(page, model));
    if (explained.size() < models.stream().filter(model -> !model.predictsRates()).count()) {
      page.note(
          "To see any of the other models in this way, give its file in the models folder to"
              + " 'retigraph explain'.");
    }
  }

  private static void population(Page page, Results results, Pipeline.Explained run) {
    page.chapter(StimulusSummary.about("The population", results));
    List<SavedModel> winners =
        results.targets().stream()
            .map(target -> target.models().get(0))
            .filter(model -> model.verdict().predicts())
            .flatMap(model -> run.modelOf(model).stream())
            .filter(model -> !model.predictsRates())
            .toList();
    page.figures(
        StimulusSummary.fileName(results),
        Stream.concat(
                Stream.of(PopulationFigure.of(results.targets())),
                MosaicFigures.of(winners).stream())
            .toList());
    MosaicFigures.edgeNote(winners).ifPresent(page::note);
    page.paragraph("Click a heading to sort. The best targets follow in detail.");
    page.table(Summary.rows(results));
  }

  private static void target(Page page, TargetResult target, Results results) {
    if (results.targets().size() > 1) {
      page.chapter(StimulusSummary.about("Target " + target.name(), results));
    }
    List<Figure> figures = new ArrayList<>(List.of(ScoreFigures.scores(target)));
    boolean detection = target.best().score().measures().contains(Measure.AUC);

    if (results.recording().stills().isEmpty() && !target.best().heldOut().isEmpty()) {
      figures.add(TimeFigures.prediction(target.best(), results));
    }
    if (detection) {
      figures.addAll(List.of(ScoreFigures.roc(target), ScoreFigures.errors(target)));
    }
    page.figures((StimulusSummary.fileName(results) + " " + target.name()).strip(), figures);
  }

  private static void recording(Page page, Results results, List<SavedModel> models, Path folder)
      throws IOException {
    page.chapter("The recording");
    Recording recording = results.recording();
    Optional<Figure> raster =
        Optional.of(recording.spikes())
            .filter(counts -> !counts.isEmpty() && recording.stills().isEmpty())
            .map(counts -> new SpikeRaster(counts, Optional.empty()))
            .map(spikes -> TimeFigures.raster(spikes, results));
    page.figures("", FoldFigure.of(results).stream().toList());
    page.figures(
        "",
        Stream.concat(
                raster.stream(),
                models.stream().limit(1).flatMap(model -> FrameFigures.samples(model).stream()))
            .toList());
    Optional<Movie> movie =
        recording.movies().stream().findFirst().filter(unused -> recording.stills().isEmpty());
    Map<String, FeatureBlock> parts = new LinkedHashMap<>();
    results.evaluations().stream()
        .flatMap(model -> model.combination().features().blocks(0).stream())
        .forEach(part -> parts.put(part.info().name(), part));
    for (FeatureBlock part : movie.isPresent() ? parts.values() : List.<FeatureBlock>of()) {
      KeypointVideo.of(movie.get(), part, folder)
          .ifPresent(
              mp4 ->
                  page.video(
                      part.info().name() + "-keypoints",
                      "The first frames in use, at 15 frames a second, with the keypoints that "
                          + part.info().name()
                          + " chose.",
                      mp4));
    }
  }

  public static void sweep(List<SweepResult> all, Origin origin, Path folder) throws IOException {
    Page page =
        new Page("Retigraph: a sweep over " + String.join(", ", all.get(0).varied().keySet()));
    page.chapter("The answer");
    page.answer(PlainAnswer.of(all));
    page.paragraph(
        "Every model met the same draws. Intervals come from resampling stretches of time, or"
            + " images, and draws.csv has each draw. Clock knows only the frame number.");
    origin.provenance().notes().forEach(page::note);
    page.figures("", new SweepFigures(all).figures());
    page.table(Summary.sweepRows(all));
    finish(page, origin, folder, all.get(0).results().resources().log());
  }

  public static void explanation(SavedModel model, Path folder, RunLog log) throws IOException {
    Page page;
    if (model.atlas().isPresent()) {
      page = AtlasChapters.of(model.atlas().get(), model.card(), folder);
    } else {
      page = new Page("Retigraph: " + model.card().title());
      ModelChapter.add(page, model);
    }
    page.chapter("Settings and provenance");
    page.listing("model.json", Json.readable(model.card()));
    page.write(folder, log);
  }

  public static void cells(
      CellSurvey survey, Optional<FrameRate> rate, Provenance provenance, Path folder, RunLog log)
      throws IOException {
    Page page = new Page("Retigraph: " + survey.cells().size() + " cells");
    page.chapter("Groups");
    page.answer(PlainAnswer.of(survey, rate));
    page.paragraph(Summary.sentence(survey));
    provenance.notes().forEach(page::note);
    page.figures(
        "",
        List.of(
            CellGraphFigure.of(survey), TimeFigures.groupMeans(survey, LabUnits.of(rate, false))));
    page.chapter("Cells");
    page.paragraph(
        "Bits a spike say how much a cell's mean rate varies over the stimulus. Reliability is the"
            + " correlation between even and odd repeats. Low-pass is a cell's correlation with the"
            + " mean of its neighbours on the graph, and high-pass the share of its variance left"
            + " when that mean is taken away. Click a heading to sort.");
    page.table(Summary.rows(survey, rate));
    finish(page, new Origin("", provenance), folder, log);
  }

  public static void decoding(Decoding decoding, Origin origin, Path folder) throws IOException {
    Page page = new Page("Retigraph: the stimulus, decoded from spikes");
    page.chapter("The answer");
    page.answer(PlainAnswer.of(decoding));
    page.paragraph(
        Summary.sentence(decoding)
            + " "
            + decoding.crossValidation().describe()
            + " The decoder is a ridge regression of the frames' leading principal components on"
            + " the cells' mean responses.");
    origin.provenance().notes().forEach(page::note);
    page.figures("", List.of(FrameFigures.reconstructions(decoding)));
    finish(page, origin, folder, decoding.resources().log());
  }

  /** Also writes the two files that it shows. */
  static void finish(Page page, Origin origin, Path folder, RunLog log) throws IOException {
    page.chapter("Settings and provenance");
    Map<String, String> files =
        new TreeMap<>(
            Map.of(
                "experiment.yaml",
                origin.settings(),
                "provenance.json",
                Json.readable(origin.provenance())));
    files.values().removeIf(String::isEmpty);
    for (Map.Entry<String, String> file : files.entrySet()) {
      page.listing(file.getKey(), file.getValue());
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    page.write(folder, log);
  }
}
