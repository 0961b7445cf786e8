package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.trains.Rung;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;

/**
 * The predictions that are scored for one target: each model's from the stimulus alone and, for
 * spike trains, then each model's with history and with coupling, and last the control.
 *
 * @param fits the target's combinations of features and model
 */
record Ladder(List<CombinationFits> fits) {
  /** One prediction, by its model's position among the fits. */
  record Contender(int model, Rung rung) {}

  List<Contender> contenders() {
    List<Contender> all = new ArrayList<>();
    IntStream.range(0, fits.size()).forEach(m -> all.add(new Contender(m, Rung.STIMULUS)));
    if (!fits.get(0).combination().chain().rungs().isEmpty()) {
      for (int m = 0; m < fits.size(); m++) {
        all.addAll(List.of(new Contender(m, Rung.HISTORY), new Contender(m, Rung.COUPLING)));
      }
      all.add(new Contender(0, Rung.HISTORY_ALONE));
    }
    return all;
  }

  /** The results of those that read spikes, given the scores of all the contenders. */
  List<HistoryResult> results(List<Score> scores, Optional<HeldOutBy> heldOut) {
    List<Contender> all = contenders();
    if (all.size() == fits.size()) {
      return List.of();
    }
    int last = all.size() - 1;
    Score control = bitsAlone(scores.get(last));
    Estimate best =
        scores.subList(fits.size(), last).stream()
            .map(Score::headline)
            .max(Comparator.comparingDouble(Estimate::value))
            .orElseThrow();
    List<HistoryResult> results = new ArrayList<>();
    for (int k = fits.size(); k < last; k++) {
      boolean coupled = all.get(k).rung == Rung.COUPLING;
      Combination own = fits.get(all.get(k).model).combination();
      Score score = bitsAlone(scores.get(k));
      Score below = scores.get(coupled ? k - 1 : all.get(k).model);
      results.add(
          new HistoryResult(
              own.features().name(),
              own.chain().name() + (coupled ? "+history+coupling" : "+history"),
              score,
              score.headline().minus(below.headline()).interval(),
              score.headline().minus(best).interval(),
              Optional.of(Judgement.of(score, Map.of(TargetResult.HISTORY, control), heldOut))));
    }
    results.add(
        new HistoryResult(
            "", TargetResult.HISTORY, control, Interval.NONE, Interval.NONE, Optional.empty()));
    return results;
  }

  /** The other measures are of the rate by frame, which the rungs share. */
  private static Score bitsAlone(Score score) {
    return new Score(
        score.measure(),
        score.headline(),
        Map.of(Measure.SPIKES, score.interval(Measure.SPIKES)),
        score.events(),
        Optional.empty(),
        score.draws());
  }
}
