package org.retigraph.pipeline.report.html;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.FieldMap;
import org.retigraph.pipeline.stage.explain.Insight;
import org.retigraph.pipeline.stage.explain.MetricInsight;

/**
 * The part of a report that explains one saved model. It reads layouts, never extractors' names.
 */
final class ModelChapter {
  private final Page page;
  private final Explanation explanation;
  private final String about;

  private ModelChapter(Page page, SavedModel model) {
    this.page = page;
    explanation = model.explanation();
    about = model.card().target() + "_" + model.card().features() + "_" + model.card().model();
  }

  static void add(Page page, SavedModel model) {
    page.chapter("Explaining " + model.card().title());
    page.paragraph(
        "This is the model trained on all frames ("
            + model.card().choice()
            + "). Importance is a feature's share of the metric once all features have the same"
            + " variance, so it does not depend on their units. It shows what the model uses, which"
            + " in a correlated stimulus is more than what the cell sees.");
    ModelChapter chapter = new ModelChapter(page, model);
    Optional<MetricInsight> metric = model.explanation().insight().metric();
    if (metric.isEmpty()) {
      page.note(
          "This model has neither a metric nor weights, or its metric is 0, so it has no"
              + " importances.");
    }
    chapter.onTheStimulus();
    metric
        .map(found -> new MetricFigures(model.explanation(), found, model.explanation().columns()))
        .ifPresent(
            figures -> {
              chapter.keypoints(figures);
              page.heading("The metric");
              page.figures(
                  chapter.about,
                  Stream.of(
                          Optional.of(figures.diagonal()),
                          Optional.of(figures.heatMap()),
                          figures.pairs(),
                          Optional.of(figures.spectrum()),
                          figures.directions())
                      .flatMap(Optional::stream)
                      .toList());
              model
                  .explanation()
                  .insight()
                  .example()
                  .ifPresent(example -> chapter.example(example, figures));
            });
    chapter.confusing();
  }

  private void onTheStimulus() {
    for (FieldMap map : FieldMap.of(explanation)) {
      page.heading("On the stimulus");
      Figure maps =
          FieldFigures.maps(
              map, explanation.samples().stream().findFirst().flatMap(explanation::picture));
      page.figures(
          about,
          map.lags().length > 1 ? List.of(maps, FieldFigures.timeCourse(map)) : List.of(maps));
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
                      explanation,
                      shots)
                      .stream(),
                  new DescriptorFigures(metric.columns(), part, metric.metric()).figures().stream())
              .toList();
      if (!figures.isEmpty()) {
        page.heading("Around the keypoints");
        page.figures(about, figures);
      }
    }
  }

  private void example(Insight.Example example, MetricFigures metric) {
    page.heading("One prediction");
    page.paragraph(
        "Frame "
            + explanation.id(example.frame())
            + " has the strongest response. These training frames vote most strongly that it fires,"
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
    page.figures(about, List.of(metric.nearness(example)));
  }

  private void confusing() {
    List<Insight.Confusion> confusing = explanation.insight().confusing();
    if (!confusing.isEmpty()) {
      page.heading("The most confusing frames");
      page.paragraph(
          "Their labels differ most from those of their nearest neighbours under the metric: the"
              + " labels, high-pass filtered on the graph. Either the features miss what drove the"
              + " response, or the label is noise.");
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
    FrameFigures.strip(name, caption, explanation, shots)
        .ifPresentOrElse(
            figure -> page.figures(about, List.of(figure)),
            () ->
                page.table(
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
    return "label " + Summary.text(share);
  }
}
