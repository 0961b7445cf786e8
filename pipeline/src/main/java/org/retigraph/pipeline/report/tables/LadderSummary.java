package org.retigraph.pipeline.report.tables;

import java.util.ArrayList;
import java.util.List;
import org.retigraph.model.trains.Bins;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.HistoryResult;
import org.retigraph.pipeline.stage.score.Judgement;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.train.rate.RateChain;
import org.retigraph.pipeline.util.settings.Values;

/** What history and coupling add on one stimulus, in words and in rows of text. */
public final class LadderSummary {
  private LadderSummary() {}

  /** For the terminal; empty unless spike trains were predicted. */
  static String of(Results results) {
    return results.overview().get(0).withHistory().isEmpty()
        ? ""
        : "\n" + Summary.align(rows(results)) + "\n" + describe(results) + "\n";
  }

  /** Those that read recorded spikes. A header comes first. */
  public static List<List<String>> rows(Results results) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "features",
            "given earlier spikes",
            "bits a spike",
            "verdict against history",
            "gain over the rung below"));
    for (HistoryResult own : results.overview().get(0).withHistory()) {
      rows.add(
          List.of(
              own.features(),
              own.model(),
              Summary.text(own.score().headline().interval()),
              own.judgement().map(Judgement::verdict).map(Values::format).orElse(""),
              own.judgement().isPresent() ? Summary.text(own.gain()) : ""));
    }
    return rows;
  }

  /** How to read those rows. */
  public static String describe(Results results) {
    Bins bins = bins(results.evaluations().get(0));
    return "Spikes are predicted "
        + (bins.perFrame() == 1 ? "by frame, that is in" : "in")
        + " bins of "
        + Axis.number(bins.milliseconds(), 3)
        + " ms. These models also read the spikes recorded before each bin, so they are judged"
        + " against history, which sees a cell's own past and no stimulus. The verdict does not"
        + " judge the gain over the rung below.";
  }

  private static Bins bins(Evaluation model) {
    return ((RateChain) model.combination().chain()).bins().orElseThrow();
  }

  /** What each rung adds to one model, for all cells or for one, in a sentence. */
  public static String gains(TargetResult target, int model) {
    List<HistoryResult> rungs = target.withHistory().subList(2 * model, 2 * model + 2);
    return "From the stimulus alone, spike times are predicted with "
        + Summary.text(target.models().get(model).score().headline().value())
        + " bits a spike. A cell's own earlier spikes add "
        + Summary.text(rungs.get(0).gain())
        + ", and its neighbours' add "
        + Summary.text(rungs.get(1).gain())
        + " more.";
  }
}
