package org.retigraph.pipeline.report.html;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.retigraph.pipeline.analysis.Smoothness;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.ExtractorRanking;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.RocCurve;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.TargetResult;

/** How well one target's models did. A figure is absent if their scores lack what it shows. */
final class ScoreFigures {
  private ScoreFigures() {}

  static String name(Evaluation model) {
    return model.model() + " on " + model.features();
  }

  static Figure scores(TargetResult target, ModelColours colours) {
    Score best = target.best().score();
    Optional<Score> ceiling = target.control(TargetResult.CEILING);
    String caption =
        "Held-out %s for %s, with 95 %% intervals. Dashed lines mark chance%s."
            .formatted(
                best.measure().title(),
                target.name(),
                ceiling.isPresent() ? " and the ceiling that the other trials set" : "");
    Bars rows = new Bars("scores", caption, "model", "value", "low", "high");
    for (int k = 0; k < target.models().size(); k++) {
      Evaluation model = target.models().get(k);
      rows.add(name(model), model.score().headline().interval(), colours.of(k));
    }
    target
        .controls()
        .forEach((name, own) -> rows.add(name, own.headline().interval(), Colours.GREY));
    DoubleStream guides = ceiling.stream().mapToDouble(own -> own.headline().value());
    // A control far below chance would squeeze the rest.
    return rows.asDots(
        "held-out " + best.measure().title(),
        -0.5,
        DoubleStream.concat(DoubleStream.of(best.chance()), guides).toArray());
  }

  /** How smooth the response is on each extractor's graph. */
  static Figure smoothness(List<ExtractorRanking.Entry> entries) {
    String caption =
        "How smooth the response is on each graph. A grey line runs from the mean for shifted"
            + " responses to the highest.";
    Bars rows =
        new Bars("smoothness", caption, "features", "smoothness", "shifted", "highest_shifted");
    for (ExtractorRanking.Entry entry : entries) {
      Smoothness own = entry.smoothness();
      rows.add(
          entry.title(),
          new Interval(own.value(), own.shifted(), own.highestShifted()),
          Colours.BLUE);
    }
    return rows.asDots("correlation with the neighbours' mean response", -1, 0);
  }

  static Optional<Figure> errors(TargetResult target, ModelColours colours) {
    if (!target.best().score().measures().contains(Measure.MISSED)) {
      return Optional.empty();
    }
    String caption =
        "Misses (firing predicted as silence) and false alarms (silence predicted as firing), with"
            + " 95 % intervals.";
    Bars rows = new Bars("errors", caption, "model", "error", "rate", "low", "high");
    for (Measure error : List.of(Measure.MISSED, Measure.FALSE_ALARM)) {
      for (int k = 0; k < target.models().size(); k++) {
        Evaluation model = target.models().get(k);
        rows.add(List.of(name(model), error.title()), model.score().interval(error), colours.of(k));
      }
    }
    return Optional.of(rows.asBars("share of that class's frames"));
  }

  static Optional<Figure> roc(TargetResult target, ModelColours colours) {
    if (!target.best().score().measures().contains(Measure.AUC)) {
      return Optional.empty();
    }
    List<Evaluation> models = target.models();
    String caption =
        "Hits against false alarms as the threshold moves, averaged over the folds. The dot is the"
            + " threshold in use, over all folds together, and the diagonal is chance.";
    int height = 330 + 17 * models.size();
    Figure figure =
        new Figure("roc", caption, Figure.NARROW, height, "model", "false_alarm", "hit", "mark");
    Plot plot =
        Plot.filling(
            figure,
            models.size(),
            Axis.of("false alarms (share of silent frames)", 0, 1),
            Axis.of("hits (share of firing frames)", 0, 1));
    plot.guide(0, 0, 1, 1);
    for (int k = 0; k < models.size(); k++) {
      Evaluation model = models.get(k);
      Score score = model.score();
      RocCurve curve = RocCurve.of(model.heldOut());
      int colour = colours.of(k);
      plot.line(curve.falseAlarms(), curve.hits(), colour, false);
      plot.dot(score.value(Measure.FALSE_ALARM), 1 - score.value(Measure.MISSED), colour);
      plot.legend(k, name(model) + ", AUC " + Summary.text(score.value(Measure.AUC)), colour);
      figure.rows(name(model), curve.falseAlarms(), curve.hits(), "curve");
      figure.row(
          name(model), score.value(Measure.FALSE_ALARM), 1 - score.value(Measure.MISSED), "dot");
    }
    return Optional.of(figure);
  }
}
