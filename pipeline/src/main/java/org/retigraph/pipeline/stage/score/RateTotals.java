package org.retigraph.pipeline.stage.score;

import java.util.stream.IntStream;
import org.retigraph.model.linalg.Dense;

/**
 * The parts of a {@link RateScore}, in a form that adds up over cells.
 *
 * @param gain in log-likelihood, in bits
 * @param correlation summed over the cells that have one, which {@code correlated} counts
 * @param explained squared counts that the prediction explains
 * @param explainable those that the true rate would
 */
record RateTotals(
    Estimate gain,
    Estimate spikes,
    Estimate correlation,
    Estimate correlated,
    Estimate explained,
    Estimate explainable,
    double[] gainByFold,
    double[] spikesByFold,
    double[] spikesByStretch) {

  RateTotals plus(RateTotals other) {
    return new RateTotals(
        gain.plus(other.gain),
        spikes.plus(other.spikes),
        correlation.plus(other.correlation),
        correlated.plus(other.correlated),
        explained.plus(other.explained),
        explainable.plus(other.explainable),
        sum(gainByFold, other.gainByFold),
        sum(spikesByFold, other.spikesByFold),
        sum(spikesByStretch, other.spikesByStretch));
  }

  private static double[] sum(double[] first, double[] second) {
    double[] sum = first.clone();
    Dense.addScaled(sum, 1, second);
    return sum;
  }

  RateScore score() {
    return new RateScore(
        gain.over(spikes),
        correlation.over(correlated).within(-1, 1).interval(),
        explained.over(explainable).interval(),
        IntStream.range(0, gainByFold.length)
            .mapToDouble(k -> spikesByFold[k] > 0 ? gainByFold[k] / spikesByFold[k] : Double.NaN)
            .toArray(),
        Math.round(spikes.value()),
        StretchSums.spread(spikesByStretch));
  }
}
