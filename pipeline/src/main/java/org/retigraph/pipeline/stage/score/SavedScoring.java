package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.split.ScoredStimulus;

/** Scores what a saved model predicted for a stimulus, as a run scores a test stimulus. */
public final class SavedScoring {
  /**
   * One line of a table of scores.
   *
   * @param judgement empty for the ceiling
   * @param heldOut empty if the model's file does not tell what it was trained on
   */
  public record Row(
      String target, Score score, Optional<Judgement> judgement, Optional<HeldOutBy> heldOut) {}

  private final Bootstrap bootstrap;
  private final int[] frames;
  private final Optional<HeldOutBy> heldOut;

  /** Takes a design whose one stimulus is a test stimulus. */
  public SavedScoring(CrossValidation design, ScoredStimulus stimulus) {
    bootstrap = new Bootstrap(design, stimulus);
    frames = stimulus.frames();
    heldOut = stimulus.heldOut();
  }

  /** A yes-or-no target or a count, from the model's score for each of the frames. */
  public List<Row> ofScores(String target, Response response, double[] scores) {
    int[] observed =
        IntStream.range(0, frames.length)
            .filter(i -> !Double.isNaN(response.values()[frames[i]]))
            .toArray();
    HeldOut set =
        new HeldOut(0, 0, Rows.pick(frames, observed), response, Rows.pick(scores, observed));
    List<Row> rows = new ArrayList<>(List.of(judged(target, Score.of(List.of(set), bootstrap))));
    if (set.repeated().frames().length > 0) {
      rows.add(
          new Row(
              target,
              Score.ofCeiling(List.of(set.repeated()), bootstrap),
              Optional.empty(),
              heldOut));
    }
    return rows;
  }

  /**
   * Firing rates: all cells together, and then each.
   *
   * @param rates by cell of the population, and frame of the stimulus
   * @param means each cell's mean rate where the model was trained
   */
  public List<Row> ofRates(SpikeRates population, float[][] rates, double[] means) {
    RateTally tally = RateTally.of(List.of(Fold.of(new int[0], frames)), bootstrap);
    List<RateTotals> models = new ArrayList<>();
    List<RateTotals> ceilings = new ArrayList<>();
    for (int k : Rows.all(means.length)) {
      List<CellCounts> cell = List.of(CellCounts.of(population.spikes(), population.cells()[k]));
      double[] mean = {means[k]};
      models.add(
          tally.totals(
              cell,
              mean,
              set -> Arrays.stream(set.frames()).mapToDouble(t -> rates[k][t]).toArray()));
      tally.ceiling(cell, mean).ifPresent(ceilings::add);
    }
    List<Row> rows =
        new ArrayList<>(
            List.of(
                judged("rates", models.stream().reduce(RateTotals::plus).orElseThrow().score())));
    ceilings.stream()
        .reduce(RateTotals::plus)
        .ifPresent(all -> rows.add(new Row("rates", all.score(), Optional.empty(), heldOut)));
    List<RateScore> each = models.stream().map(RateTotals::score).toList();
    List<Judgement> judgements =
        Judgement.benjaminiHochberg(
            each.stream().map(score -> Judgement.of(score, List.of(), heldOut)).toList());
    for (int k : Rows.all(means.length)) {
      rows.add(
          new Row(
              "cells:" + population.ids().get(k),
              each.get(k),
              Optional.of(judgements.get(k)),
              heldOut));
    }
    return rows;
  }

  private Row judged(String target, Score score) {
    return new Row(target, score, Optional.of(Judgement.of(score, List.of(), heldOut)), heldOut);
  }
}
