package org.retigraph.pipeline.stage.score;

import java.util.Optional;

/**
 * How well firing rates were predicted, for one cell or for all.
 *
 * @param headline bits a spike: the gain in Poisson log-likelihood over the mean rate in the
 *     training frames, divided by the held-out spikes
 * @param correlation with the mean count over the trials; for all cells, the mean of theirs
 * @param explainableVariance the share that was predicted of the variance that is not noise between
 *     trials; NaN if the cell does not repeat itself well enough. For all cells, the mean of those
 *     that do.
 * @param byFold the bits a spike in each fold
 * @param spikes those in the held-out frames of all trials in use
 * @param events the separate stretches of time, in effect, that hold those spikes
 */
public record RateScore(
    Estimate headline,
    Interval correlation,
    Interval explainableVariance,
    double[] byFold,
    long spikes,
    double events,
    Optional<Estimate> withinStretches)
    implements Score {
  @Override
  public double chance() {
    return 0;
  }
}
