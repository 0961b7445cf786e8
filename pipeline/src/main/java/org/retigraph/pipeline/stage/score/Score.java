package org.retigraph.pipeline.stage.score;

import java.util.List;
import java.util.Optional;
import org.retigraph.pipeline.stage.group.WeightedCount;

/** How well pooled held-out scores predicted a target. */
public sealed interface Score permits ClassificationScore, RateScore, RegressionScore {
  /** The balanced accuracy, for a count the explained variance, and for rates bits a spike. */
  Estimate headline();

  /** The headline of a prediction that knows nothing. */
  double chance();

  /** The separate stretches of time, in effect, on which the headline rests. */
  double events();

  /**
   * The covariance of the prediction and the response within each stretch of time, added up. What
   * changes only slowly, as a drift does, has no part in it. Empty for a regression.
   */
  Optional<Estimate> withinStretches();

  static Score of(List<HeldOut> sets, Bootstrap bootstrap) {
    return sets.get(0).response() instanceof WeightedCount
        ? RegressionScore.of(sets, bootstrap, false)
        : ClassificationScore.of(sets, bootstrap);
  }

  /** The ceiling on the same frames; all of them must have been repeated. */
  static Score ofCeiling(List<HeldOut> sets, Bootstrap bootstrap) {
    return sets.get(0).response() instanceof WeightedCount
        ? RegressionScore.of(sets, bootstrap, true)
        : ClassificationScore.ofCeiling(sets, bootstrap);
  }
}
