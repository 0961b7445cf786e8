package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.network.Network;

/** Scores a network on frames that it was not fitted to, against each cell's mean rate. */
final class Validation {
  /** The mean rate always keeps a small share, so that no predicted rate is 0. */
  private static final double MOST_TRUST = 0.998;

  /** Nats that a cell pays for the square of its trust's distance from the population's. */
  private static final double POOLING = 10;

  /**
   * The standard errors by which a network must beat the mean rates. It is more than the usual 2,
   * because the epoch, the shape and the shares were chosen on the same frames.
   */
  private static final double LEAST_SCORE = 2.5;

  /** The stretches of frames from which that error is estimated. */
  private static final int FEWEST_STRETCHES = 10;

  private static final int MOST_STRETCHES = 32;

  private final float[][] series;
  private final Responses responses;
  private final int[] positions;
  private final double[] means;
  private final int stretches;

  Validation(float[][] series, TrainingFrames frames, int[] positions) {
    this.series = series;
    this.positions = positions;
    responses = frames.responses();
    int independent = positions.length / (frames.lags().lookback() + 1);
    stretches = Math.max(FEWEST_STRETCHES, Math.min(MOST_STRETCHES, independent));
    means = IntStream.range(0, frames.cells()).mapToDouble(frames::meanRate).toArray();
  }

  /**
   * What one cell's likelihood depends on, when its rate is a mixture with the mean rate.
   *
   * @param counts of the frames that have spikes
   * @param excesses for those frames, the network's rate over the mean rate, less 1
   * @param surplus the spikes that the network expects in all, beyond those of the mean rate
   */
  private record Outcome(float[] counts, float[] excesses, double surplus) {
    /** In nats, if the network has this share of the mixture. */
    double gain(double trust) {
      double gain = -trust * surplus;
      for (int i = 0; i < counts.length; i++) {
        gain += counts[i] * Math.log(1 + trust * excesses[i]);
      }
      return gain;
    }

    double slope(double trust) {
      double slope = -surplus;
      for (int i = 0; i < counts.length; i++) {
        slope += counts[i] * excesses[i] / (1 + trust * excesses[i]);
      }
      return slope;
    }
  }

  /** The gain in log-likelihood over the mean rates, in nats, summed over the cells. */
  double gain(Network network) {
    return Arrays.stream(outcomes(network, positions)).mapToDouble(o -> o.gain(MOST_TRUST)).sum();
  }

  /**
   * How far each cell's rate should follow the network.
   *
   * @param shares for each cell, the network's share in a mixture with the mean rate
   * @param bitsPerSpike what those mixtures gain over the mean rates
   */
  record Trust(double[] shares, double bitsPerSpike) {}

  /** The likeliest shares. A cell with few spikes here stays near the share of the population. */
  Trust trust(Network network) {
    Outcome[] outcomes = outcomes(network, positions);
    double pooled =
        peak(trust -> Arrays.stream(outcomes).mapToDouble(outcome -> outcome.slope(trust)).sum());
    double[] shares = new double[outcomes.length];
    double gain = 0;
    double spikes = 0;
    for (int cell = 0; cell < shares.length; cell++) {
      Outcome outcome = outcomes[cell];
      shares[cell] = peak(trust -> outcome.slope(trust) - 2 * POOLING * (trust - pooled));
      gain += outcome.gain(shares[cell]);
      spikes += responses.spikes(cell, positions);
    }
    return gain > LEAST_SCORE * error(network, shares)
        ? new Trust(shares, gain / Math.log(2) / Math.max(1, spikes))
        : new Trust(new double[shares.length], 0);
  }

  /**
   * The standard error of the gain, from its spread over stretches of frames. Poisson's formula
   * would understate it, as the errors of neighbouring frames, cells and repeats go together.
   */
  private double error(Network network, double[] shares) {
    double[] gains = new double[stretches];
    for (int s = 0; s < stretches; s++) {
      int from = (int) ((long) s * positions.length / stretches);
      int to = (int) ((s + 1L) * positions.length / stretches);
      Outcome[] outcomes = outcomes(network, Arrays.copyOfRange(positions, from, to));
      gains[s] =
          IntStream.range(0, shares.length).mapToDouble(c -> outcomes[c].gain(shares[c])).sum();
    }
    double mean = Arrays.stream(gains).average().orElseThrow();
    double squares = Arrays.stream(gains).map(gain -> (gain - mean) * (gain - mean)).sum();
    return Math.sqrt(squares * stretches / (stretches - 1));
  }

  /** Where a concave function peaks, by bisection on its slope. */
  private static double peak(DoubleUnaryOperator slope) {
    double low = 0;
    double high = MOST_TRUST;
    for (int i = 0; i < 12; i++) {
      double middle = (low + high) / 2;
      if (slope.applyAsDouble(middle) > 0) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private Outcome[] outcomes(Network network, int[] positions) {
    float[][] rates = network.rates(series, positions);
    Outcome[] outcomes = new Outcome[means.length];
    for (int cell = 0; cell < means.length; cell++) {
      float[] counts = new float[positions.length];
      int fired = 0;
      double surplus = 0;
      for (int i = 0; i < positions.length; i++) {
        float rate = rates[cell][i];
        surplus += responses.trials()[cell][positions[i]] * (rate - means[cell]);
        counts[fired] = responses.counts()[cell][positions[i]];
        if (counts[fired] > 0) {
          rates[cell][fired++] = (float) (rate / means[cell] - 1);
        }
      }
      outcomes[cell] =
          new Outcome(Arrays.copyOf(counts, fired), Arrays.copyOf(rates[cell], fired), surplus);
    }
    return outcomes;
  }
}
