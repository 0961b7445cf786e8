package org.retigraph.pipeline.stage.score;

import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.Dense;

/**
 * The parts of a {@link RateScore}, in a form that adds up over cells.
 *
 * @param gain in log-likelihood, in bits
 * @param correlation summed over the cells that have one, which {@code correlated} counts
 * @param explained the share of the explainable variance, summed over the cells that have one,
 *     which {@code reliable} counts
 * @param covariance with the counts, within the stretches of time
 */
record RateTotals(
    Estimate gain,
    Estimate spikes,
    Estimate correlation,
    Estimate correlated,
    Estimate explained,
    Estimate reliable,
    Estimate covariance,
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
        reliable.plus(other.reliable),
        covariance.plus(other.covariance),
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
        explained.over(reliable).interval(),
        IntStream.range(0, gainByFold.length)
            .mapToDouble(k -> spikesByFold[k] > 0 ? gainByFold[k] / spikesByFold[k] : Double.NaN)
            .toArray(),
        Math.round(spikes.value()),
        StretchSums.spread(spikesByStretch),
        Optional.of(covariance));
  }
}
