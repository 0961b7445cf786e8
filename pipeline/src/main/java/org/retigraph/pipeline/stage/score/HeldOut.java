package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.train.FoldResult;

/**
 * One test set's scores beside what really happened.
 *
 * @param number counts the test sets from 0: the fold, or the draw
 * @param fold the number of the training set, which under the thesis's protocol has several
 */
public record HeldOut(int number, int fold, int[] frames, Response response, double[] scores) {
  /**
   * Sets each fold's scores on one stimulus beside its response. A set may have no frames there.
   */
  static List<HeldOut> of(SplitTarget target, List<FoldResult> results, ScoredStimulus stimulus) {
    List<HeldOut> sets = new ArrayList<>();
    for (int fold = 0; fold < results.size(); fold++) {
      List<int[]> tests = target.folds().get(fold).tests();
      for (int k = 0; k < tests.size(); k++) {
        double[] scores = results.get(fold).scores().get(k);
        sets.add(
            new HeldOut(sets.size(), fold, tests.get(k), target.scored().get(fold), scores)
                .select(stimulus.positions(tests.get(k))));
      }
    }
    return sets;
  }

  /** Only the frames that were observed in several trials, as a ceiling needs. */
  HeldOut repeated() {
    return select(
        IntStream.range(0, frames.length).filter(i -> response.repeated(frames[i])).toArray());
  }

  private HeldOut select(int[] kept) {
    return new HeldOut(number, fold, Rows.pick(frames, kept), response, Rows.pick(scores, kept));
  }

  /** The firing probability; for a count, its value scaled to lie from 0 to 1. */
  double label(int i) {
    return response.values()[frames[i]];
  }

  /** The firing probability, or the count. */
  public double recorded(int i) {
    return response instanceof WeightedCount count ? count.scale().ofLabel(label(i)) : label(i);
  }

  /** The score, or the predicted count. */
  public double predicted(int i) {
    return response instanceof WeightedCount count ? count.scale().ofScore(scores[i]) : scores[i];
  }

  /** One frame's weights of firing, silence, hits and false alarms. */
  double[] outcomes(int i) {
    double p = label(i);
    return scores[i] >= 0 ? new double[] {p, 1 - p, p, 1 - p} : new double[] {p, 1 - p, 0, 0};
  }

  /** The error rates within this set alone; NaN for a count. */
  public ErrorRates rates() {
    double[] sums = new double[4];
    if (!(response instanceof WeightedCount)) {
      IntStream.range(0, frames.length).forEach(i -> Dense.addScaled(sums, 1, outcomes(i)));
    }
    return ErrorRates.of(sums);
  }
}
