package org.retigraph.pipeline.report.html;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.RocCurve;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.TargetResult;

/** How well one target's models did. */
final class ScoreFigures {
  private static final int ROW = 24;

  private ScoreFigures() {}

  static String name(Evaluation model) {
    return model.model() + " on " + model.features();
  }

  static Figure scores(TargetResult target) {
    Map<String, Score> rows = new LinkedHashMap<>();
    target.models().forEach(model -> rows.put(name(model), model.score()));
    rows.putAll(target.controls());
    Score first = target.best().score();
    List<Interval> intervals =
        rows.values().stream().map(score -> score.headline().interval()).toList();
    String measure = first.measure().title();
    Figure figure =
        new Figure(
            "scores",
            "Held-out "
                + measure
                + " for "
                + target.name()
                + ", with 95 % intervals. Dashed lines mark chance"
                + (target.control(TargetResult.CEILING).isPresent()
                    ? " and the ceiling that the other repeats set."
                    : "."),
            Figure.NARROW,
            56 + ROW * rows.size(),
            "model",
            "value",
            "low",
            "high");
    // A control far below chance would squeeze the rest.
    Axis axis =
        Axis.around(
            "held-out " + measure,
            DoubleStream.concat(
                DoubleStream.of(first.chance() - 0.03),
                intervals.stream()
                    .flatMapToDouble(
                        interval ->
                            DoubleStream.of(Math.max(-0.5, interval.low()), interval.high()))));
    List<String> names = List.copyOf(rows.keySet());
    Plot plot =
        Plot.filling(
            figure,
            0,
            axis,
            Axis.named("", names.stream().map(name -> Figure.clipped(name, 26)).toList(), true));
    DoubleStream.concat(
            DoubleStream.of(first.chance()),
            target.control(TargetResult.CEILING).stream()
                .mapToDouble(score -> score.headline().value()))
        .forEach(x -> plot.guide(x, -1, x, names.size()));
    for (int k = 0; k < names.size(); k++) {
      Interval interval = intervals.get(k);
      int colour = k < target.models().size() ? Colours.series(k) : Colours.GREY;
      plot.segment(interval.low(), k, interval.high(), k, colour);
      plot.dot(interval.value(), k, colour);
      figure.row(names.get(k), interval.value(), interval.low(), interval.high());
    }
    return figure;
  }

  static Figure errors(TargetResult target) {
    List<Evaluation> models = target.models();
    Figure figure =
        new Figure(
            "errors",
            "Misses (firing predicted as silence) and false alarms (silence predicted as firing),"
                + " with 95 % intervals.",
            Figure.NARROW,
            96 + 1.5 * ROW * models.size(),
            "model",
            "error",
            "rate",
            "low",
            "high");
    Plot plot =
        Plot.filling(
            figure,
            2,
            Axis.of("share of that class's frames", 0, 1),
            Axis.named(
                "", models.stream().map(model -> Figure.clipped(name(model), 26)).toList(), true));
    List<String> kinds = List.of("missed", "false alarm");
    for (int kind = 0; kind < 2; kind++) {
      plot.legend(kind, kinds.get(kind), Colours.faded(Colours.series(kind), 0.7));
      for (int k = 0; k < models.size(); k++) {
        Score found = models.get(k).score();
        Interval rate =
            kind == 0 ? found.interval(Measure.MISSED) : found.interval(Measure.FALSE_ALARM);
        double middle = k - 0.18 + 0.36 * kind;
        plot.patch(
            0,
            middle - 0.16,
            rate.value(),
            middle + 0.16,
            Colours.faded(Colours.series(kind), 0.7));
        plot.segment(rate.low(), middle, rate.high(), middle, Colours.INK);
        figure.row(name(models.get(k)), kinds.get(kind), rate.value(), rate.low(), rate.high());
      }
    }
    return figure;
  }

  static Figure roc(TargetResult target) {
    List<Evaluation> models = target.models();
    Figure figure =
        new Figure(
            "roc",
            "Hits against false alarms as the threshold moves, averaged over the folds. The dot is"
                + " the threshold in use, over all folds together, and the diagonal is chance.",
            Figure.NARROW,
            330 + 17 * models.size(),
            "model",
            "false_alarm",
            "hit");
    Plot plot =
        Plot.filling(
            figure,
            models.size(),
            Axis.of("false alarms (share of silent frames)", 0, 1),
            Axis.of("hits (share of firing frames)", 0, 1));
    plot.guide(0, 0, 1, 1);
    for (int k = 0; k < models.size(); k++) {
      Evaluation model = models.get(k);
      Score found = model.score();
      RocCurve curve = RocCurve.of(model.heldOut());
      plot.line(curve.falseAlarms(), curve.hits(), Colours.series(k), false);
      plot.dot(
          found.interval(Measure.FALSE_ALARM).value(),
          1 - found.interval(Measure.MISSED).value(),
          Colours.series(k));
      plot.legend(
          k, name(model) + ", AUC " + Summary.text(found.value(Measure.AUC)), Colours.series(k));
      IntStream.range(0, curve.falseAlarms().length)
          .forEach(i -> figure.row(name(model), curve.falseAlarms()[i], curve.hits()[i]));
    }
    return figure;
  }
}
