package org.retigraph.pipeline.output;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.model.SolverReport;
import org.retigraph.pipeline.fit.FoldResult;
import org.retigraph.pipeline.io.CsvFile;
import org.retigraph.pipeline.run.Evaluation;
import org.retigraph.pipeline.run.Stimulus;
import org.retigraph.pipeline.run.TargetResult;
import org.retigraph.pipeline.score.HeldOut;
import org.retigraph.pipeline.score.Interval;
import org.retigraph.pipeline.score.Rates;
import org.retigraph.pipeline.score.Score;
import org.retigraph.pipeline.settings.Values;

/** The CSV files of held-out results. Their leading columns are a contract. */
public final class Tables {
  private static final List<String> NAMES = List.of("target", "features", "model");

  private Tables() {}

  public static void write(List<Labelled> all, Path folder) throws IOException {
    List<String> varied = variedColumns(all);
    try (CsvFile scores =
            open(
                folder.resolve("scores.csv"),
                "balanced_accuracy,ci_low,ci_high,accuracy,missed,false_alarm,auc,seconds,verdict,difference,difference_low,difference_high",
                varied);
        CsvFile predictions = open(folder.resolve("predictions.csv"), "frame,fold,score", varied);
        CsvFile draws =
            open(
                folder.resolve("draws.csv"),
                "fold,train_frames,test_frames,balanced_accuracy,accuracy,missed,false_alarm,seconds,choice,inner_auc,objective,lower_bound,rank",
                varied)) {
      for (Labelled labelled : all) {
        for (TargetResult target : labelled.results().targets()) {
          for (Evaluation model : target.models()) {
            Line line =
                new Line(
                    List.of(target.name(), model.features(), model.model()),
                    labelled.varied().values());
            Interval difference = model.difference();
            line.write(
                scores,
                scoreCells(
                    model.score(),
                    model.seconds(),
                    Values.format(model.verdict()),
                    difference.value(),
                    difference.low(),
                    difference.high()));
            writePredictions(predictions, line, model, labelled.results().recording().stimulus());
            writeDraws(draws, line, model);
          }
          target
              .controls()
              .forEach(
                  (name, score) ->
                      new Line(List.of(target.name(), "", name), labelled.varied().values())
                          .write(
                              scores,
                              scoreCells(
                                  score, Double.NaN, "", Double.NaN, Double.NaN, Double.NaN)));
        }
      }
    }
  }

  /** The name of a varied key such as "model" is taken, so its column is "vary.model". */
  static List<String> variedColumns(List<Labelled> all) {
    return all.get(0).varied().keySet().stream()
        .map(key -> NAMES.contains(key) ? "vary." + key : key)
        .toList();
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
      varied.forEach(
          value -> row.add(value.matches("-\\d+(\\.\\d+)?") ? new BigDecimal(value) : value));
      file.row(row);
    }
  }

  private static List<Object> scoreCells(Score score, double seconds, Object... more) {
    Interval headline = score.headline().interval();

    return rounded(
        Stream.concat(
                Stream.of(
                    headline.value(),
                    headline.low(),
                    headline.high(),
                    score.accuracy(),
                    score.missed().value(),
                    score.falseAlarm().value(),
                    score.auc(),
                    seconds),
                Arrays.stream(more))
            .toArray());
  }

  private static void writePredictions(
      CsvFile file, Line line, Evaluation model, Stimulus stimulus) {
    for (HeldOut set : model.heldOut()) {
      for (int i = 0; i < set.frames().length; i++) {
        line.write(file, List.of(stimulus.id(set.frames()[i]), set.number(), set.scores()[i]));
      }
    }
  }

  private static void writeDraws(CsvFile file, Line line, Evaluation model) {
    int setsEach = model.heldOut().size() / model.folds().size();
    for (HeldOut set : model.heldOut()) {
      int fold = set.number() / setsEach;
      FoldResult result = model.folds().get(fold);
      Rates rates = set.rates();
      Optional<SolverReport> report = result.report();
      line.write(
          file,
          rounded(
              set.number(),
              model.entry().problem().folds().get(fold).train().length,
              set.frames().length,
              rates.balancedAccuracy(),
              rates.accuracy(),
              rates.missed(),
              rates.falseAlarm(),
              result.seconds(),
              result.choice(),
              result.innerAuc(),
              report.map(SolverReport::objective).orElse(Double.NaN),
              report.map(SolverReport::lowerBound).orElse(Double.NaN),
              report.<Object>map(SolverReport::rank).orElse("")));
    }
  }

  /** Six decimals are far more than any of these figures deserves. */
  private static List<Object> rounded(Object... cells) {
    return Arrays.stream(cells)
        .map(
            cell ->
                cell instanceof Double number
                    ? (Object) (Math.rint(number * 1e6) / 1e6 + 0.0)
                    : cell)
        .toList();
  }
}
