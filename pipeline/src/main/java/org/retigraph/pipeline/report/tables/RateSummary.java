package org.retigraph.pipeline.report.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.Verdict;

/** A run on firing rates in words and in rows of text. A header comes first. */
public final class RateSummary {
  private RateSummary() {}

  /**
   * Each cell's scores on one stimulus, to stand beside its properties.
   *
   * @param first whether it is the first stimulus; the others get fewer columns
   */
  public static List<Column> cellColumns(CellResults run, boolean first) {
    String on =
        run.results().ofSeveralStimuli() ? " (" + run.results().stimulus().name() + ")" : "";
    BiFunction<String, IntToDoubleFunction, Column> column =
        (name, value) ->
            Column.numbers(
                name + on,
                IntStream.range(0, run.cells()).mapToDouble(value),
                own -> AtlasSummary.fixed(own, name.equals("spikes") ? 0 : 2));
    Function<Measure, Column> measured =
        measure -> column.apply(measure.title(), cell -> run.score(cell).value(measure));
    List<Column> columns = new ArrayList<>();
    if (first) {
      columns.add(column.apply("spikes", cell -> run.score(cell).value(Measure.SPIKES)));
      columns.add(
          Column.words(
              "predicted" + on,
              IntStream.range(0, run.cells())
                  .mapToObj(cell -> predicted(run.evaluation(cell).verdict()))));
    }
    columns.add(measured.apply(Measure.BITS_PER_SPIKE));
    if (first) {
      columns.add(
          column.apply(
              "gain over glm", cell -> run.gainOverGlm(cell).orElse(Interval.NONE).value()));
    }
    columns.add(measured.apply(Measure.CORRELATION));
    columns.add(measured.apply(Measure.EXPLAINABLE_VARIANCE));
    return columns;
  }

  private static String predicted(Verdict verdict) {
    return switch (verdict) {
      case BEATS_CONTROLS -> "yes";
      case REPEATS_ONLY -> "in new trials only";
      case NO_BETTER -> "no";
      case UNDECIDABLE -> "undecidable";
    };
  }

  /**
   * Which model is best, if there are several, and which describes the cells if that is another.
   */
  public static Optional<String> best(CellResults run) {
    List<Standings> standings = Standings.of(run.results());
    Evaluation shown = run.together();
    return Standings.answers(standings).stream()
        .findFirst()
        .map(
            answer ->
                answer
                    + (standings.get(0).best().model() == run.model()
                        ? ""
                        : " The cells are described by "
                            + shown.model()
                            + " on "
                            + shown.features()
                            + "."));
  }

  /** How many cells are predicted, and how well, in plain words. */
  public static String answer(CellResults run) {
    Results results = run.results();
    List<Score> predicted =
        IntStream.range(0, run.cells())
            .filter(cell -> run.evaluation(cell).verdict().predicts())
            .mapToObj(run::score)
            .toList();
    String stimulus =
        PlainAnswer.subject(
            results.stimulus().heldOut(),
            results.ofSeveralStimuli()
                ? "stimulus '" + results.stimulus().name() + "'"
                : "the stimulus");
    if (predicted.isEmpty()) {
      return run.together().verdict() == Verdict.UNDECIDABLE
          ? stimulus + " cannot be judged: " + results.crossValidation().whyUndecidable() + "."
          : stimulus
              + " is not shown to predict the firing of "
              + (run.cells() == 1
                  ? "the cell."
                  : "any single one of the " + run.cells() + " cells.");
    }
    long undecided =
        IntStream.range(0, run.cells())
            .filter(cell -> run.evaluation(cell).verdict() == Verdict.UNDECIDABLE)
            .count();
    double explained = median(predicted, Measure.EXPLAINABLE_VARIANCE);
    return stimulus
        + " predicts the firing of "
        + (run.cells() == 1 ? "the cell" : predicted.size() + " of " + run.cells() + " cells")
        + (undecided > 0 ? " (" + undecided + " cannot be judged)" : "")
        + ". In held-out "
        + (results.recording().stills().isPresent() ? "images" : "frames")
        + (predicted.size() == 1 ? ", its" : ", their")
        + " predicted and recorded spike counts correlate at "
        + (predicted.size() == 1 ? "" : "a median of ")
        + AtlasSummary.fixed(median(predicted, Measure.CORRELATION), 2)
        + (Double.isNaN(explained)
            ? "."
            : ", and the model accounts for "
                + (explained > 0
                    ? (predicted.size() == 1 ? "" : "a median of ")
                        + Math.round(100 * explained)
                        + " %"
                    : "none")
                + " of the variance that is not noise (the explainable variance).");
  }

  private static double median(List<Score> scores, Measure measure) {
    return PlainAnswer.median(scores.stream().mapToDouble(score -> score.value(measure)));
  }

  /** What the model gains over {@code glm}, or how to find that out. */
  public static Optional<String> gain(CellResults run) {
    List<Evaluation> models = run.results().targets().get(0).models();
    if (run.together().verdict().predicts()
        && models.stream().noneMatch(model -> model.model().equals(CellResults.GLM))) {
      return Optional.of(
          "To see what each cell gains over one linear filter, run again with --model "
              + Stream.concat(
                      models.stream().map(Evaluation::model).distinct(), Stream.of(CellResults.GLM))
                  .collect(Collectors.joining(","))
              + ". The fits that are in the cache are not made again.");
    }
    return run.glm().stream()
        .mapToObj(
            m ->
                "Over glm, which has one linear filter for each cell, "
                    + run.together().model()
                    + " gains "
                    + Summary.text(
                        run.together()
                            .score()
                            .headline()
                            .minus(models.get(m).score().headline())
                            .interval())
                    + " bits a spike"
                    + (run.cells() == 1
                        ? "."
                        : ". For "
                            + IntStream.range(0, run.cells())
                                .filter(cell -> run.gainOverGlm(cell).orElseThrow().low() > 0)
                                .count()
                            + " of the "
                            + run.cells()
                            + " cells, the interval of their own gain lies above 0."))
        .findFirst();
  }

  /** One cell's scores on one stimulus, in a sentence. */
  public static String describe(CellResults run, int cell) {
    Score score = run.score(cell);
    return (run.results().ofSeveralStimuli()
            ? "For '" + run.results().stimulus().name() + "', from "
            : "From ")
        + (long) score.value(Measure.SPIKES)
        + " held-out spikes: "
        + Summary.text(score.headline().interval())
        + " bits a spike, "
        + run.gainOverGlm(cell).map(gain -> Summary.text(gain) + " more than glm, ").orElse("")
        + "and a correlation of "
        + Summary.text(score.interval(Measure.CORRELATION))
        + "."
        + (Double.isNaN(score.value(Measure.EXPLAINABLE_VARIANCE))
            ? ""
            : " Its explainable variance is "
                + Summary.text(score.interval(Measure.EXPLAINABLE_VARIANCE))
                + ".");
  }
}
