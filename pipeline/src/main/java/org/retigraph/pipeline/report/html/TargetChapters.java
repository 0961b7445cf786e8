package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.Column;
import org.retigraph.pipeline.report.tables.Glossary;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.PlainAnswer;
import org.retigraph.pipeline.report.tables.RateSummary;
import org.retigraph.pipeline.report.tables.Standings;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.score.TargetResult;

/** How well the targets were predicted on one stimulus: the answer, and then the details. */
record TargetChapters(Pipeline.Explained run, Results results, ModelColours colours) {
  private static final int DETAILED_OF_MANY = 2;

  /** The chapters of all scored stimuli. */
  static Page of(Pipeline.Explained run, Optional<CellResults> second, List<String> notes) {
    Results all = run.results();
    ModelColours colours = new ModelColours(Standings.of(all).get(0).best().model());
    Chapter stimuli = new Chapter("The stimuli");
    if (all.ofSeveralStimuli()) {
      stimuli
          .paragraph("Each stimulus that is scored has its own chapter below.")
          .table(StimulusSummary.rows(all))
          .notes(notes);
    }
    List<Chapter> chapters = new ArrayList<>(List.of(stimuli));
    for (Results one : all.byStimulus()) {
      chapters.addAll(
          new TargetChapters(run, one, colours)
              .all(second, all.ofSeveralStimuli() ? List.of() : notes));
    }
    return new Page("predicting " + PlainAnswer.question(all), chapters);
  }

  private Chapter chapter(String title) {
    return new Chapter(StimulusSummary.about(title, results));
  }

  private List<Chapter> all(Optional<CellResults> second, List<String> notes) {
    Chapter answer =
        chapter("The answer")
            .answers(PlainAnswer.of(results))
            .answers(Standings.answers(Standings.of(results)));
    second.ifPresent(
        own ->
            answer.answer(
                "The second question, further down, is each cell's firing rate. "
                    + RateSummary.answer(own)));
    List<Chapter> chapters = new ArrayList<>(List.of(answer));
    String verdicts = String.join(" ", Summary.sentences(results));
    if (Summary.many(results)) {
      answer.paragraph(verdicts).notes(notes);
      chapters.add(population());
    } else {
      explained(answer.table(Summary.rows(results)).paragraph(verdicts).notes(notes));
    }
    for (TargetResult target : detailed(results)) {
      // The figures of a run's only target belong to its answer.
      if (results.overview().size() > 1) {
        chapters.add(chapter("Target " + target.name()));
      }
      String about = (StimulusSummary.fileName(results) + " " + target.name()).strip();
      chapters.get(chapters.size() - 1).figures(about, figures(target));
    }
    return chapters;
  }

  /** Adds how the table's scores were made, and what its names mean. */
  private Chapter explained(Chapter chapter) {
    return chapter
        .paragraph(method())
        .definitions(Glossary.of(List.of(results), Summary.rows(results).get(0)));
  }

  private String method() {
    LabUnits units = LabUnits.of(results.recording());
    return results.describe()
        + (units.hertz().isPresent() ? " A frame lasts " + units.duration(1) + "." : "")
        + " Intervals are 95 %, from resampling "
        + (units.stills() ? "images." : "stretches of time.")
        + (units.stills() && results.recording().spikes().isEmpty()
            ? " Below, firing stands for the second class."
            : "");
  }

  /** All targets, or the best of many. */
  static List<TargetResult> detailed(Results results) {
    return !Summary.many(results)
        ? results.overview()
        : results.overview().stream()
            .sorted(
                Comparator.comparing((TargetResult target) -> target.best().verdict())
                    .thenComparingDouble(target -> -target.best().score().headline().value()))
            .limit(DETAILED_OF_MANY)
            .toList();
  }

  private Chapter population() {
    int best = Standings.of(results).get(0).best().model();
    List<SavedModel> winners =
        results.overview().stream()
            .map(target -> target.models().get(best))
            .filter(model -> model.verdict().predicts())
            .flatMap(model -> run.modelOf(model).stream())
            .filter(ModelChapter::canExplain)
            .toList();
    List<Figure> figures =
        new ArrayList<>(List.of(PopulationFigure.of(results.overview(), best, colours)));
    figures.addAll(MosaicFigures.of(winners));
    int models = results.overview().get(0).models().size();
    return explained(
        chapter("The population")
            .figures(StimulusSummary.fileName(results), figures)
            .notes(FieldNotes.cutOff(winners))
            .paragraph(
                "Click a heading to sort, or a mark in a figure to find its row. The best targets"
                    + " follow in detail.")
            .table(
                Column.of(Summary.rows(results)),
                row -> PopulationFigure.cellOf(results.overview().get(row / models))));
  }

  private List<Figure> figures(TargetResult target) {
    return Stream.of(
            Optional.of(ScoreFigures.scores(target, colours)),
            TimeFigures.prediction(target, results, colours),
            ScoreFigures.roc(target, colours),
            ScoreFigures.errors(target, colours))
        .flatMap(Optional::stream)
        .toList();
  }
}
