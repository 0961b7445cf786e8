package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.model.SolverReport;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.stage.score.ClassificationScore;
import org.retigraph.pipeline.stage.score.ErrorRates;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.HeldOut;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Judgement;
import org.retigraph.pipeline.stage.score.RateScore;
import org.retigraph.pipeline.stage.score.RegressionScore;
import org.retigraph.pipeline.stage.score.SavedScoring;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.util.io.CsvFile;
import org.retigraph.pipeline.util.settings.Values;

/** The CSV files of held-out results. Their leading columns are a contract. */
public final class Tables {
  private static final List<String> NAMES = List.of("target", "features", "model");
  private static final String SCORES =
      "balanced_accuracy,ci_low,ci_high,accuracy,missed,false_alarm,auc,seconds,verdict,difference,difference_low,difference_high,correlation,r2,r2_low,r2_high,stimulus,bits_per_spike,explainable_variance,bits_low,bits_high,correlation_low,correlation_high,explainable_low,explainable_high,held_out";
  private static final String DRAWS =
      "fold,train_frames,test_frames,balanced_accuracy,accuracy,missed,false_alarm,seconds,choice,inner_score,objective,lower_bound,rank,cells,bits_per_spike";
  private static final Interval NONE = new Interval(Double.NaN, Double.NaN, Double.NaN);

  private Tables() {}

  public static void write(List<SweepResult> all, Path folder) throws IOException {
    List<String> varied = variedColumns(all);
    // With one stimulus there is no need to say which a frame belongs to.
    String stimulus =
        all.stream().anyMatch(result -> result.results().ofSeveralStimuli()) ? ",stimulus" : "";
    try (CsvFile scores = open(folder.resolve("scores.csv"), SCORES, varied);
        CsvFile predictions =
            open(folder.resolve("predictions.csv"), "frame,fold,score" + stimulus, varied);
        CsvFile draws = open(folder.resolve("draws.csv"), DRAWS + stimulus, varied)) {
      for (SweepResult result : SweepResult.byStimulus(all)) {
        writeScores(result, scores);
        List<String> last = new ArrayList<>(result.varied().values());
        if (!stimulus.isEmpty()) {
          last.add(0, result.results().stimulus().name());
        }
        for (TargetResult target : result.results().overview()) {
          for (Evaluation model : target.models()) {
            writeFolds(
                model,
                result.results(),
                new Line(List.of(target.name(), model.features(), model.model()), last),
                predictions,
                draws);
          }
        }
      }
    }
  }

  private static void writeScores(SweepResult result, CsvFile file) {
    String stimulus = result.results().stimulus().name();
    Optional<HeldOutBy> heldOut = result.results().stimulus().heldOut();
    for (TargetResult target : result.results().targets()) {
      for (Evaluation model : target.models()) {
        new Line(List.of(target.name(), model.features(), model.model()), result.varied().values())
            .write(
                file,
                scoreCells(
                    model.score(),
                    stimulus,
                    heldOut,
                    model.seconds(),
                    Values.format(model.verdict()),
                    model.difference()));
      }
      target
          .controls()
          .forEach(
              (name, score) ->
                  new Line(List.of(target.name(), "", name), result.varied().values())
                      .write(file, scoreCells(score, stimulus, heldOut, Double.NaN, "", NONE)));
    }
  }

  private static void writeFolds(
      Evaluation model, Results results, Line line, CsvFile predictions, CsvFile draws) {
    List<Fold> folds = model.combination().target().folds();
    for (int fold = 0; results.ofRates() && fold < folds.size(); fold++) {
      int scored =
          folds.get(fold).tests().stream()
              .mapToInt(test -> results.stimulus().positions(test).length)
              .sum();
      if (scored > 0) {
        line.write(draws, rateDrawCells(model, fold, scored));
      }
    }
    for (HeldOut set : model.heldOut()) {
      for (int i = 0; i < set.frames().length; i++) {
        line.write(
            predictions,
            List.of(results.recording().id(set.frames()[i]), set.number(), set.predicted(i)));
      }
      if (set.frames().length > 0) {
        line.write(draws, drawCells(model, set));
      }
    }
  }

  /** A saved model's scores on a test stimulus, in the columns of {@code scores.csv}. */
  public static void write(List<SavedScoring.Row> rows, ModelCard card, Path file)
      throws IOException {
    try (CsvFile scores = open(file, SCORES, List.of())) {
      for (SavedScoring.Row row : rows) {
        Optional<String> verdict = row.judgement().map(Judgement::verdict).map(Values::format);
        new Line(
                verdict.isPresent()
                    ? List.of(row.target(), card.features(), card.model())
                    : List.of(row.target(), "", TargetResult.CEILING),
                List.of())
            .write(
                scores,
                scoreCells(
                    row.score(),
                    row.heldOut().equals(Optional.of(HeldOutBy.NOTHING))
                        ? Stimulus.MAIN
                        : StimulusEntry.TEST,
                    row.heldOut(),
                    Double.NaN,
                    verdict.orElse(""),
                    NONE));
      }
    }
  }

  public static void write(Decoding decoding, Path folder) throws IOException {
    try (CsvFile scores = open(folder.resolve("scores.csv"), SCORES, List.of())) {
      new Line(List.of("stimulus", "spikes", "ridge"), List.of())
          .write(
              scores,
              scoreCells(
                  decoding.scores().decoder(),
                  Stimulus.MAIN,
                  decoding.scores().heldOut(),
                  Double.NaN,
                  Values.format(decoding.scores().judgement().verdict()),
                  NONE));
      new Line(List.of("stimulus", "", "mean-frame"), List.of())
          .write(
              scores,
              scoreCells(
                  decoding.scores().meanFrame(),
                  Stimulus.MAIN,
                  decoding.scores().heldOut(),
                  Double.NaN,
                  "",
                  decoding
                      .scores()
                      .meanFrame()
                      .headline()
                      .minus(decoding.scores().decoder().headline())
                      .interval()));
    }
  }

  public static void write(CellSurvey survey, Path folder) throws IOException {
    try (CsvFile cells =
        new CsvFile(
            folder.resolve("cells.csv"),
            "cell",
            "rate",
            "information",
            "rank",
            "group",
            "reliability",
            "low_pass",
            "high_pass")) {
      for (CellSurvey.Cell cell : survey.cells()) {
        cells.row(
            cell.id(),
            cell.rate(),
            cell.information(),
            cell.rank(),
            cell.group() > 0 ? cell.group() : "",
            cell.reliability(),
            cell.lowPass(),
            cell.highPass());
      }
    }
  }

  /** The name of a varied key such as "model" is taken, so its column is "vary.model". */
  static List<String> variedColumns(List<SweepResult> all) {
    return all.get(0).varied().keySet().stream().map(Tables::variedColumn).toList();
  }

  static String variedColumn(String key) {
    return NAMES.contains(key) ? "vary." + key : key;
  }

  /** As text, a negative number would be taken for a formula. */
  static Object variedCell(String value) {
    return value.matches("-\\d+(\\.\\d+)?") ? new BigDecimal(value) : value;
  }

  private static CsvFile open(Path file, String columns, List<String> varied) throws IOException {
    return new CsvFile(
        file, Stream.of(NAMES, List.of(columns.split(",")), varied).flatMap(List::stream).toList());
  }

  /** The cells that begin and end each row of one model. */
  private record Line(List<String> names, Collection<String> varied) {
    void write(CsvFile file, List<?> cells) {
      List<Object> row = new ArrayList<>(names);
      row.addAll(cells);
      varied.forEach(value -> row.add(variedCell(value)));
      file.row(row);
    }
  }

  private static List<Object> scoreCells(
      Score score,
      String stimulus,
      Optional<HeldOutBy> heldOut,
      double seconds,
      String verdict,
      Interval difference) {
    Interval headline = score.headline().interval();
    List<Object> cells =
        new ArrayList<>(
            score instanceof ClassificationScore found
                ? rounded(
                    headline.value(),
                    headline.low(),
                    headline.high(),
                    found.accuracy(),
                    found.missed().value(),
                    found.falseAlarm().value(),
                    found.auc())
                : Collections.nCopies(7, ""));
    cells.addAll(
        rounded(seconds, verdict, difference.value(), difference.low(), difference.high()));
    cells.addAll(
        score instanceof RegressionScore agreed
            ? rounded(agreed.correlation(), headline.value(), headline.low(), headline.high())
            : score instanceof RateScore rates
                ? rounded(rates.correlation().value(), "", "", "")
                : Collections.nCopies(4, ""));
    cells.add(stimulus);
    cells.addAll(score instanceof RateScore rates ? rateCells(rates) : Collections.nCopies(8, ""));
    cells.add(heldOut.map(Values::format).orElse(""));
    return cells;
  }

  private static List<Object> rateCells(RateScore score) {
    Interval bits = score.headline().interval();
    Interval explainable = score.explainableVariance();
    return rounded(
        bits.value(),
        explainable.value(),
        bits.low(),
        bits.high(),
        score.correlation().low(),
        score.correlation().high(),
        explainable.low(),
        explainable.high());
  }

  /** A fold of a rate model, for all cells together. */
  private static List<Object> rateDrawCells(Evaluation model, int number, int scored) {
    Fold fold = model.combination().target().folds().get(number);
    FoldResult result = model.folds().get(number);
    List<Object> cells = new ArrayList<>(List.of(number, fold.train().length, scored));
    cells.addAll(Collections.nCopies(4, ""));
    cells.addAll(rounded(result.seconds(), result.choice(), result.innerScore(), "", "", ""));
    cells.addAll(
        rounded(
            model.combination().target().whole().describeCells(),
            ((RateScore) model.score()).byFold()[number]));
    return cells;
  }

  private static List<Object> drawCells(Evaluation model, HeldOut set) {
    int fold = set.fold();
    FoldResult result = model.folds().get(fold);
    ErrorRates rates = set.rates();
    Optional<SolverReport> report = result.report();
    return rounded(
        set.number(),
        model.combination().target().folds().get(fold).train().length,
        set.frames().length,
        rates.balancedAccuracy(),
        rates.accuracy(),
        rates.missed(),
        rates.falseAlarm(),
        result.seconds(),
        result.choice(),
        result.innerScore(),
        report.map(SolverReport::objective).orElse(Double.NaN),
        report.map(SolverReport::lowerBound).orElse(Double.NaN),
        report.<Object>map(SolverReport::rank).orElse(""),
        set.response().describeCells(),
        Double.NaN);
  }

  /** Six decimals are far more than any of these figures deserves. */
  static List<Object> rounded(Object... cells) {
    return Arrays.stream(cells)
        .map(
            cell ->
                cell instanceof Double number
                    ? (Object) (Math.rint(number * 1e6) / 1e6 + 0.0)
                    : cell)
        .toList();
  }
}
