package org.retigraph.pipeline.stage.score;

import java.util.Optional;

/**
 * The held-out result of a prediction that also reads the spikes recorded before each bin. It is
 * never set against one that does not, except as a rung of the same ladder.
 *
 * @param features empty for the control {@code history}
 * @param gain its bits less those of the rung below, with a paired interval; none for the control
 * @param difference the same less those of the best model that reads spikes
 * @param judgement against that control; empty for the control itself
 */
public record HistoryResult(
    String features,
    String model,
    Score score,
    Interval gain,
    Interval difference,
    Optional<Judgement> judgement) {

  HistoryResult judged(Judgement other) {
    return new HistoryResult(features, model, score, gain, difference, Optional.of(other));
  }
}
