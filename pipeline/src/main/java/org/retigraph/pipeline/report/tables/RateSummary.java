package org.retigraph.pipeline.report.tables;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.util.settings.Values;

/** A run on firing rates in words and in rows of text. A header comes first. */
public final class RateSummary {
  private RateSummary() {}

  /** Each model and each control, for all cells together. */
  public static List<List<String>> rows(Results results) {
    TargetResult all = results.targets().get(0);
    List<List<String>> rows = new ArrayList<>(List.of(header("features", "less the best")));
    for (Evaluation model : all.models()) {
      rows.add(
          row(
              model.features(),
              model.model(),
              model.score(),
              all.models().size() > 1 ? Summary.text(model.difference()) : ""));
    }
    all.controls().forEach((name, score) -> rows.add(row("", name, score, "")));
    return Summary.withoutEmptyColumns(rows);
  }

  /** Each model for each cell. */
  public static List<List<String>> cellRows(Results results) {
    List<String> ids = ((SpikeRates) results.targets().get(0).target().whole()).ids();
    List<List<String>> rows = new ArrayList<>(List.of(header("cell", "verdict")));
    for (int cell = 0; cell < ids.size(); cell++) {
      for (Evaluation model : results.targets().get(cell + 1).models()) {
        rows.add(
            row(
                ids.get(cell),
                model.model() + " on " + model.features(),
                model.score(),
                Values.format(model.verdict())));
      }
    }
    return Summary.withoutEmptyColumns(rows);
  }

  private static List<String> header(String first, String last) {
    return List.of(first, "model", "bits a spike", "correlation", "explainable variance", last);
  }

  private static List<String> row(String first, String model, Score score, String last) {
    return Summary.cells(List.of(first, model), Summary.scoreCells(score), List.of(last));
  }

  /** The answer in words, for each model. */
  public static List<String> sentences(Results results) {
    List<TargetResult> cells = results.targets().subList(1, results.targets().size());
    List<Evaluation> models = results.targets().get(0).models();
    List<String> sentences = new ArrayList<>();
    for (int m : Rows.all(models.size())) {
      Evaluation all = models.get(m);
      List<Verdict> verdicts = cells.stream().map(cell -> cell.models().get(m).verdict()).toList();
      int undecidable = Collections.frequency(verdicts, Verdict.UNDECIDABLE);
      sentences.add(
          all.model()
              + " on "
              + all.features()
              + (cells.size() > 1 ? ", for all cells together, " : " ")
              + all.verdict()
                  .phrase(
                      results.recording().stills().isPresent()
                          ? "the mean rate"
                          : "clock and the mean rate",
                      results.crossValidation())
              + "."
              + (cells.size() > 1
                  ? " One by one, it beats them for "
                      + Collections.frequency(verdicts, Verdict.BEATS_CONTROLS)
                      + " of "
                      + cells.size()
                      + " cells, allowing for their number"
                      + (undecidable > 0
                          ? "; for "
                              + undecidable
                              + ", "
                              + results.crossValidation().whyUndecidable()
                              + "."
                          : ".")
                  : ""));
    }
    Score ceiling = results.targets().get(0).controls().get("ceiling");
    if (ceiling != null && models.stream().anyMatch(model -> bits(model.score()) > bits(ceiling))) {
      sentences.add(
          "A model can pass the ceiling's bits, which come from a few noisy repeats. Explainable"
              + " variance allows for that noise.");
    }
    return sentences;
  }

  private static double bits(Score score) {
    return score.headline().interval().value();
  }
}
