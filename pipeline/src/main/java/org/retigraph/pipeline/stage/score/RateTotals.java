package org.retigraph.pipeline.stage.score;

import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.Dense;

/**
 * The parts of a score of firing rates, in a form that adds up over cells.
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
    int[] framesByFold,
    double[] spikesByStretch)
    implements Likelihood.Tally {

  @Override
  public RateTotals plus(Likelihood.Tally tally) {
    RateTotals other = (RateTotals) tally;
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
        framesByFold,
        sum(spikesByStretch, other.spikesByStretch));
  }

  private static double[] sum(double[] first, double[] second) {
    double[] sum = first.clone();
    Dense.addScaled(sum, 1, second);
    return sum;
  }

  @Override
  public Score score() {
    return new Score(
        Measure.BITS_PER_SPIKE,
        gain.over(spikes),
        Map.of(
            Measure.CORRELATION, correlation.over(correlated).within(-1, 1).interval(),
            Measure.EXPLAINABLE_VARIANCE, explained.over(reliable).interval(),
            Measure.SPIKES, Interval.of(Math.rint(spikes.value()))),
        StretchSums.spread(spikesByStretch),
        Optional.of(covariance),
        IntStream.range(0, framesByFold.length)
            .filter(fold -> framesByFold[fold] > 0)
            .mapToObj(this::draw)
            .toList());
  }

  private Score.Draw draw(int fold) {
    double bits = spikesByFold[fold] > 0 ? gainByFold[fold] / spikesByFold[fold] : Double.NaN;
    return new Score.Draw(fold, fold, framesByFold[fold], Map.of(Measure.BITS_PER_SPIKE, bits));
  }
}
