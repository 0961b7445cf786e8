package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.PlainAnswer;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.score.TargetResult;

/** How well the targets were predicted on one stimulus: the answer, and then the details. */
record TargetChapters(Pipeline.Explained run, Results results) {
  private static final int DETAILED_OF_MANY = 2;

  /** The chapters of all scored stimuli. */
  static Page of(Pipeline.Explained run, List<Reports.Link> links, List<String> notes) {
    Results all = run.results();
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
          new TargetChapters(run, one).all(links, all.ofSeveralStimuli() ? List.of() : notes));
    }
    return new Page("predicting " + PlainAnswer.question(all), chapters);
  }

  private Chapter chapter(String title) {
    return new Chapter(StimulusSummary.about(title, results));
  }

  private List<Chapter> all(List<Reports.Link> links, List<String> notes) {
    Chapter answer = chapter("The answer").answers(PlainAnswer.of(results));
    links.forEach(answer::link);
    answer.paragraph(method()).paragraph(String.join(" ", Summary.sentences(results))).notes(notes);
    List<Chapter> chapters = new ArrayList<>(List.of(answer));
    if (Summary.many(results)) {
      chapters.add(population());
    } else {
      answer.table(Summary.rows(results));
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

  private String method() {
    LabUnits units = LabUnits.of(results.recording());
    return results.describe()
        + (units.hertz().isPresent() ? " A frame lasts " + units.duration(1) + "." : "")
        + " Intervals are 95 %, from resampling "
        + (units.stills() ? "images." : "stretches of time. Clock knows only the frame number.")
        + (units.stills() && results.recording().spikes().isEmpty()
            ? " Below, firing stands for the second class."
            : "")
        + " Majority always gives the commonest answer."
        + ScoreFigures.ceiling(results.overview().get(0));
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
    List<SavedModel> winners =
        results.overview().stream()
            .map(target -> target.models().get(0))
            .filter(model -> model.verdict().predicts())
            .flatMap(model -> run.modelOf(model).stream())
            .filter(ModelChapter::canExplain)
            .toList();
    List<Figure> figures = new ArrayList<>(List.of(PopulationFigure.of(results.overview())));
    figures.addAll(MosaicFigures.of(winners));
    return chapter("The population")
        .figures(StimulusSummary.fileName(results), figures)
        .notes(FieldNotes.cutOff(winners))
        .paragraph("Click a heading to sort. The best targets follow in detail.")
        .table(Summary.rows(results));
  }

  private List<Figure> figures(TargetResult target) {
    return Stream.of(
            Optional.of(ScoreFigures.scores(target)),
            TimeFigures.prediction(target.best(), results),
            ScoreFigures.roc(target),
            ScoreFigures.errors(target))
        .flatMap(Optional::stream)
        .toList();
  }
}
