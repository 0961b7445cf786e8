package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.util.settings.Values;

/** Each target's score against its ceiling or, where there is none, against its rank. */
final class PopulationFigure {
  private PopulationFigure() {}

  /** The id of a target's cell, if it is that one cell in every fold. */
  static Optional<String> cellOf(TargetResult target) {
    Response whole = target.target().whole();
    return whole.cells().length == 1 && target.target().sameCellsInAllFolds()
        ? Optional.of(whole.ids().get(0))
        : Optional.empty();
  }

  /** Shows the model in one position among each target's. */
  static Figure of(List<TargetResult> targets, int shown, ModelColours colours) {
    List<Evaluation> models = targets.stream().map(target -> target.models().get(shown)).toList();
    boolean ceilings = targets.get(0).control(TargetResult.CEILING).isPresent();
    double[] scores =
        models.stream().mapToDouble(model -> model.score().headline().value()).toArray();
    String caption =
        "Each target's held-out score for "
            + ScoreFigures.name(models.get(0))
            + (ceilings
                ? ", against its ceiling. On the diagonal, a model does as well as the other"
                    + " trials."
                : ", best first.");
    Figure figure =
        new Figure(
            "population",
            caption,
            Figure.NARROW,
            400,
            "target",
            ceilings ? "ceiling" : "rank",
            "score",
            "verdict");
    Axis horizontal =
        ceilings
            ? Axis.of("ceiling (balanced accuracy)", 0.5, 1)
            : Axis.whole("rank", 0, scores.length + 1);
    Plot plot =
        Plot.filling(
            figure,
            3,
            horizontal,
            Axis.of(
                "held-out balanced accuracy",
                Arrays.stream(scores).filter(Double::isFinite).reduce(0.48, Math::min) - 0.03,
                1));
    plot.guide(0, 0.5, scores.length + 1, 0.5);
    if (ceilings) {
      plot.guide(0.5, 0.5, 1, 1);
    }
    List<Verdict> verdicts = models.stream().map(Evaluation::verdict).distinct().sorted().toList();
    verdicts.forEach(
        verdict ->
            plot.legend(
                verdicts.indexOf(verdict),
                Values.format(verdict).replace('-', ' '),
                colour(verdict, colours.of(shown))));
    for (int k : Rows.all(scores.length)) {
      double x =
          targets
              .get(k)
              .control(TargetResult.CEILING)
              .map(ceiling -> ceiling.headline().value())
              .orElseGet(
                  () -> 1.0 + Arrays.stream(scores).filter(other -> other > scores[k]).count());
      Runnable dot =
          () -> plot.dot(x, scores[k], colour(models.get(k).verdict(), colours.of(shown)));
      cellOf(targets.get(k)).ifPresentOrElse(id -> figure.ofCell(id, dot), dot);
      figure.row(targets.get(k).name(), x, scores[k], Values.format(models.get(k).verdict()));
    }
    return figure;
  }

  private static int colour(Verdict verdict, int ofModel) {
    return switch (verdict) {
      case BEATS_CONTROLS, REPEATS_ONLY -> ofModel;
      case NO_BETTER -> Colours.GREY;
      case UNDECIDABLE -> Colours.faded(Colours.GREY, 0.3);
    };
  }
}
