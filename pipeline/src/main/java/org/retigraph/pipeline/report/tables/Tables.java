package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.HeldOut;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.ScoreRow;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.util.io.CsvFile;
import org.retigraph.pipeline.util.settings.Values;

/** The CSV files of held-out results. Their leading columns are a contract. */
public final class Tables {
  private static final List<String> NAMES = List.of("target", "features", "model");
  private static final String SCORES =
      "balanced_accuracy,ci_low,ci_high,accuracy,missed,false_alarm,auc,seconds,verdict,difference,difference_low,difference_high,correlation,r2,r2_low,r2_high,stimulus,bits_per_spike,explainable_variance,bits_low,bits_high,correlation_low,correlation_high,explainable_low,explainable_high,held_out";
  private static final String DRAWS =
      "fold,train_frames,test_frames,balanced_accuracy,accuracy,missed,false_alarm,seconds,choice,inner_score,objective,lower_bound,rank,cells,bits_per_spike";

  /** A sweep's last columns: a score less that of the best model under any setting. */
  private static final List<String> IN_SWEEP =
      List.of("sweep_difference", "sweep_difference_low", "sweep_difference_high");

  private Tables() {}

  public static void write(List<SweepResult> all, Path folder) throws IOException {
    List<String> varied = variedColumns(all);
    // With one stimulus there is no need to say which a frame belongs to.
    String stimulus =
        all.stream().anyMatch(result -> result.results().ofSeveralStimuli()) ? ",stimulus" : "";
    Function<Score, Interval> inSweep = Standings.lessTheBest(varied.isEmpty() ? List.of() : all);
    List<String> added = varied.isEmpty() ? List.of() : IN_SWEEP;
    try (CsvFile scores =
            open(folder.resolve("scores.csv"), SCORES, Summary.cells(varied, added, List.of()));
        CsvFile draws = open(folder.resolve("draws.csv"), DRAWS + stimulus, varied)) {
      for (SweepResult result : SweepResult.byStimulus(all)) {
        Results results = result.results();
        for (TargetResult target : results.overview()) {
          for (ScoreRow row :
              target.withOutputs().flatMap(own -> ScoreRow.of(own, results.stimulus())).toList()) {
            List<Object> line = line(row, result.varied().values());
            Interval less = inSweep.apply(row.score());
            line.addAll(rounded(less.value(), less.low(), less.high()).subList(0, added.size()));
            scores.row(line);
          }
          for (Evaluation model : target.models()) {
            Line line = Line.of(result, target, model, !stimulus.isEmpty());
            model
                .score()
                .draws()
                .forEach(draw -> draws.row(line.around(under(DRAWS, cells(model, draw)))));
          }
        }
      }
    }
    // Each cell's rates are too many for a table, and have arrays of their own.
    if (!all.stream().allMatch(result -> result.results().byCell())) {
      writePredictions(all, stimulus, folder.resolve("predictions.csv"));
    }
  }

  private static void writePredictions(List<SweepResult> all, String stimulus, Path file)
      throws IOException {
    try (CsvFile predictions = open(file, "frame,fold,score" + stimulus, variedColumns(all))) {
      for (SweepResult result : SweepResult.byStimulus(all)) {
        for (TargetResult target : result.results().overview()) {
          for (Evaluation model : target.models()) {
            Line line = Line.of(result, target, model, !stimulus.isEmpty());
            model
                .heldOut()
                .forEach(own -> write(own, result.results().recording(), line, predictions));
          }
        }
      }
    }
  }

  private static void write(HeldOut own, Recording recording, Line line, CsvFile file) {
    for (int i = 0; i < own.frames().length; i++) {
      file.row(
          line.around(
              List.of(recording.id(own.frames()[i]), own.set().number(), own.predicted(i))));
    }
  }

  private static List<Object> line(ScoreRow row, Collection<String> varied) {
    return new Line(List.of(row.target(), row.features(), row.model()), varied)
        .around(under(SCORES, cells(row)));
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

  /** Writes a file with the columns of {@code scores.csv}. */
  public static void writeScores(List<ScoreRow> rows, Path file) {
    CsvFile.write(file, header(SCORES, List.of()), rows.stream().map(row -> line(row, List.of())));
  }

  /** The name of a varied key such as "model" is taken, so its column is "vary.model". */
  static List<String> variedColumns(List<SweepResult> all) {
    return all.get(0).varied().keySet().stream().map(Tables::variedColumn).toList();
  }

  static String variedColumn(String key) {
    return NAMES.contains(key) ? "vary." + key : key;
  }

  private static CsvFile open(Path file, String columns, List<String> varied) throws IOException {
    return new CsvFile(file, header(columns, varied));
  }

  private static List<String> header(String columns, List<String> varied) {
    return Summary.cells(NAMES, List.of(columns.split(",")), varied);
  }

  /** The cells that begin and end each row of one model. */
  private record Line(List<String> names, Collection<String> varied) {
    static Line of(SweepResult result, TargetResult target, Evaluation model, boolean stimulus) {
      List<String> last = new ArrayList<>(result.varied().values());
      if (stimulus) {
        last.add(0, result.results().stimulus().name());
      }
      return new Line(List.of(target.name(), model.features(), model.model()), last);
    }

    List<Object> around(List<?> cells) {
      List<Object> row = new ArrayList<>(names);
      row.addAll(cells);
      varied.forEach(value -> row.add(CsvFile.numberOrText(value)));
      return row;
    }
  }

  /** The cells after a row's three names, by their columns. The score names its own. */
  private static Map<String, Object> cells(ScoreRow row) {
    Map<String, Object> cells =
        new HashMap<>(Map.of("seconds", row.seconds(), "stimulus", row.stimulus().name()));
    row.verdict().ifPresent(own -> cells.put("verdict", Values.format(own)));
    row.stimulus().heldOut().ifPresent(own -> cells.put("held_out", Values.format(own)));
    put(cells, "difference", Optional.of("difference"), row.difference());
    for (Measure measure : row.score().measures()) {
      put(cells, measure.column(), measure.intervalColumns(), row.score().interval(measure));
    }
    return cells;
  }

  private static void put(
      Map<String, Object> cells, String column, Optional<String> ends, Interval interval) {
    cells.put(column, interval.value());
    ends.ifPresent(
        name ->
            cells.putAll(Map.of(name + "_low", interval.low(), name + "_high", interval.high())));
  }

  private static Map<String, Object> cells(Evaluation model, Score.Draw draw) {
    SplitTarget target = model.combination().target();
    TrainingSummary training = model.fits().folds().get(draw.fold()).training();
    Map<String, Object> cells =
        new HashMap<>(
            Map.of(
                "fold", draw.number(),
                "train_frames", target.folds().get(draw.fold()).train().length,
                "test_frames", draw.frames(),
                "seconds", training.seconds(),
                "choice", training.choice(),
                "inner_score", training.innerScore(),
                "cells", target.scored().get(draw.fold()).describeCells()));
    training
        .report()
        .ifPresent(
            own ->
                cells.putAll(
                    Map.of(
                        "objective",
                        own.objective(),
                        "lower_bound",
                        own.lowerBound(),
                        "rank",
                        own.rank())));
    draw.values().forEach((measure, value) -> cells.put(measure.column(), value));
    return cells;
  }

  /** A column that has no cell stays empty. */
  private static List<Object> under(String columns, Map<String, Object> cells) {
    return rounded(
        Arrays.stream(columns.split(",")).map(column -> cells.getOrDefault(column, "")).toArray());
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
