package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.PlainAnswer;
import org.retigraph.pipeline.report.tables.Standings;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.FeatureAttribution;
import org.retigraph.pipeline.stage.explain.FieldMap;
import org.retigraph.pipeline.stage.explain.TriggeredAverage;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.TargetResult;

/**
 * The part of a report that explains one saved model. It reads layouts, never extractors' names.
 */
final class ModelChapter {
  /** More would make a page too long to read and too large to send. */
  private static final int MOST_EXPLAINED = 4;

  private final Chapter chapter;
  private final SavedModel model;
  private final Explanation explanation;
  private final String about;

  private ModelChapter(SavedModel model) {
    chapter = new Chapter("Explaining " + model.card().title());
    this.model = model;
    explanation = model.explanation();
    about = model.card().target() + "_" + model.card().features() + "_" + model.card().model();
  }

  /** Whether a model says anything of the features that go with its response. */
  static boolean canExplain(SavedModel model) {
    return model.explanation().insight().isPresent();
  }

  /**
   * Those of a run's targets that are shown in detail. Each target's triggered average comes once,
   * and then its models, the best first.
   */
  static List<Chapter> ofBest(Pipeline.Explained run) {
    if (run.results().byCell()) {
      return List.of();
    }
    List<TargetResult> targets = TargetChapters.detailed(run.results());
    List<Chapter> chapters = new ArrayList<>();
    int explained = 0;
    for (TargetResult target : targets) {
      List<SavedModel> models =
          ranked(run, target).flatMap(own -> run.modelOf(own).stream()).toList();
      List<SavedModel> shown =
          models.stream()
              .filter(ModelChapter::canExplain)
              .limit(Math.max(1, MOST_EXPLAINED / targets.size()))
              .toList();
      shown.stream()
          .findFirst()
          .map(own -> new ModelChapter(own).triggeredAverage())
          .ifPresent(chapters::add);
      if (run.modelOf(target.best()).filter(SavedModel::predictsRates).isPresent()) {
        chapters.add(readOffRates(target.best()));
      }
      shown.forEach(own -> chapters.add(of(own)));
      explained += shown.size();
    }
    if (explained > 0
        && explained < run.models().stream().filter(ModelChapter::canExplain).count()) {
      chapters
          .get(chapters.size() - 1)
          .paragraph(
              "To see any of the other models in this way, give its file in the models folder to"
                  + " 'retigraph explain'.");
    }
    return chapters;
  }

  /** With many targets, the model that their mosaic shows leads, so that both give one polarity. */
  private static Stream<Evaluation> ranked(Pipeline.Explained run, TargetResult target) {
    Evaluation first =
        Summary.many(run.results())
            ? target.models().get(Standings.of(run.results()).get(0).best().model())
            : target.best();
    return target.models().stream()
        .sorted(
            Comparator.comparing((Evaluation own) -> !own.equals(first))
                .thenComparingDouble(own -> -own.score().headline().value()));
  }

  private static Chapter readOffRates(Evaluation model) {
    return new Chapter("Explaining " + model.combination().title())
        .paragraph(
            "This model predicts each cell's firing rate, and the target is read off those rates."
                + " So it is explained cell by cell, in the atlas that --target rates makes.");
  }

  /** Those of a model's file. */
  static List<Chapter> ofSaved(SavedModel model) {
    return List.of(
        new Chapter("The answer").answers(PlainAnswer.of(model.card())),
        new ModelChapter(model).triggeredAverage(),
        of(model));
  }

  private static Chapter of(SavedModel model) {
    ModelChapter own = new ModelChapter(model);
    Explanation explanation = model.explanation();
    own.chapter.notes(FieldNotes.edges(model));
    own.onTheStimulus();
    explanation
        .attribution()
        .metric()
        .map(metric -> new MetricFigures(explanation, metric, explanation.columns()))
        .ifPresent(own::metric);
    own.confusing();
    return own.chapter;
  }

  /** It is empty if there was no movie. */
  private Chapter triggeredAverage() {
    Chapter own = new Chapter("The spike-triggered average for '" + model.card().target() + "'");
    if (explanation.triggeredAverage().isEmpty()) {
      return own;
    }
    TriggeredAverage average = explanation.triggeredAverage().get();
    LabUnits units = LabUnits.of(model.card());
    if (model.card().training().isPresent()) {
      int cells = model.card().training().get().targetCells().size();
      own.answer(
          FieldNotes.peak(average, FieldMap.of(explanation).stream().findFirst(), units)
              + (cells > 1 ? " It pools " + cells + " cells, so it is no one cell's field." : ""));
    } else {
      own.paragraph("There are no spikes here, so each image of the second class counts as one.");
    }
    return own.figures(about, new FieldFigures(average.map(), units, "triggered-").figures());
  }

  private void metric(MetricFigures figures) {
    keypoints(figures);
    List<Figure> drawn = new ArrayList<>(List.of(figures.diagonal()));
    if (figures.metric().linear()) {
      chapter.heading("The weights");
    } else {
      chapter.heading("The metric");
      chapter.paragraph(
          "The model compares frames by a learned distance. Its metric M says how much each"
              + " feature, and each pair of features, adds to that distance.");
      drawn.add(figures.heatMap());
      figures.pairs().ifPresent(drawn::add);
      drawn.add(figures.spectrum());
    }
    figures.directions().ifPresent(drawn::add);
    chapter.figures(about, drawn);
    explanation.attribution().example().ifPresent(example -> example(example, figures));
  }

  private void onTheStimulus() {
    chapter.heading("What the model uses");
    chapter.paragraph(
        "This is the model trained on all frames ("
            + model.card().choice()
            + "). "
            + explanation
                .attribution()
                .metric()
                .map(
                    metric ->
                        "Importance is a feature's share of the "
                            + (metric.linear() ? "squared weights" : "model's distances")
                            + " once all features have the same variance, and the leading direction"
                            + " is the pattern that raises the model's score most. In a correlated"
                            + " stimulus, a model uses more than the cell sees.")
                .orElse(
                    "It has neither weights nor a learned distance, or they are 0, so it has no"
                        + " importances."));
    for (FieldMap map : FieldMap.of(explanation)) {
      chapter.figures(about, new FieldFigures(map, LabUnits.of(model.card()), "").figures());
    }
  }

  private void keypoints(MetricFigures metric) {
    for (int part : Rows.all(explanation.parts().size())) {
      List<FrameFigures.Shot> shots =
          explanation.keypoints().stream()
              .filter(sighting -> sighting.part() == part)
              .map(
                  sighting -> new FrameFigures.Shot(sighting.frame(), "", "", sighting.keypoints()))
              .toList();
      List<Figure> figures =
          Stream.concat(
                  FrameFigures.strip(
                      "keypoints",
                      "The chosen keypoints, in the frames where they lie. A ring's radius is the"
                          + " keypoint's scale, and its line is the first axis. The first keypoint"
                          + " is orange, a second one blue.",
                      model,
                      shots)
                      .stream(),
                  new DescriptorFigures(metric.columns(), part, metric.metric()).figures().stream())
              .toList();
      if (!figures.isEmpty()) {
        chapter.heading("Around the keypoints");
        chapter.figures(about, figures);
      }
    }
  }

  private void example(FeatureAttribution.Example example, MetricFigures metric) {
    chapter.heading("One prediction");
    chapter.paragraph(
        "Frame "
            + explanation.id(example.frame())
            + " fires as reliably as any. These training frames vote most strongly that it fires,"
            + " when it and its neighbours in time may not vote.");
    List<FrameFigures.Shot> shots =
        Stream.concat(
                Stream.of(
                    new FrameFigures.Shot(
                        example.frame(), label(example.label()), "is voted on by", List.of())),
                example.voters().stream()
                    .map(
                        voter ->
                            new FrameFigures.Shot(
                                voter.frame(),
                                label(voter.label()),
                                Axis.number(100 * voter.share(), 2) + " % of the vote",
                                List.of())))
            .toList();
    frames(
        "voters",
        "The frame and its strongest voters. Each stands for the window that ends with it.",
        "part in the vote",
        shots);
    chapter.figures(about, List.of(metric.nearness(example)));
  }

  private void confusing() {
    List<FeatureAttribution.Confusion> confusing = explanation.attribution().confusing();
    if (!confusing.isEmpty()) {
      chapter.heading("The most confusing frames");
      chapter.paragraph(
          "Their responses differ most from those of the frames that the model finds most like"
              + " them. Either the features miss what drove the response, or the response is"
              + " noise.");
      frames(
          "confusing",
          "The most confusing frames, the worst first.",
          "its neighbours",
          confusing.stream()
              .map(
                  one ->
                      new FrameFigures.Shot(
                          one.frame(),
                          label(one.label()),
                          "neighbours " + Summary.text(one.neighbours()),
                          List.of()))
              .toList());
    }
  }

  /** Pictures if there are any, and otherwise a table. */
  private void frames(String name, String caption, String heading, List<FrameFigures.Shot> shots) {
    FrameFigures.strip(name, caption, model, shots)
        .ifPresentOrElse(
            figure -> chapter.figures(about, List.of(figure)),
            () ->
                chapter.table(
                    Stream.concat(
                            Stream.of(List.of("frame", "response", heading)),
                            shots.stream()
                                .map(
                                    shot ->
                                        List.of(
                                            Integer.toString(shot.frame()),
                                            shot.first(),
                                            shot.second())))
                        .toList()));
  }

  private static String label(double share) {
    return "response " + Summary.text(share);
  }
}
