package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.network.Network;

/**
 * Scores a network on frames that it was not fitted to, against a constant rate. For each cell,
 * both are first scaled to expect the spikes that these frames have. Otherwise, where firing runs
 * down, the network that fires least would win, whatever it knew of the stimulus.
 */
final class Validation {
  /** The mean rate always keeps a small share, so that no predicted rate is 0. */
  private static final double MOST_TRUST = 0.998;

  /** Nats that a cell pays for the square of its share's distance from the population's. */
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

  /** Each cell's spikes in a frame and a trial, in these frames. */
  private final double[] means;

  private final int stretches;

  /** What each cell counts for in a choice that is made for all: 1 over its dispersion. */
  private final double[] weights;

  Validation(float[][] series, TrainingFrames frames, int[] positions) {
    this.series = series;
    this.positions = positions;
    responses = frames.responses();
    int independent = positions.length / (frames.lags().lookback() + 1);
    stretches = Math.max(FEWEST_STRETCHES, Math.min(MOST_STRETCHES, independent));
    means =
        IntStream.range(0, frames.cells())
            .mapToDouble(cell -> meanOverTrials(cell, responses.spikes(cell, positions)))
            .toArray();
    weights = IntStream.range(0, means.length).mapToDouble(cell -> 1 / dispersion(cell)).toArray();
  }

  /**
   * The Fano factor of a cell's counts in the stretches, and at least 1. A unit that fires in bouts
   * has many spikes but little evidence, and must not choose for the others.
   */
  private double dispersion(int cell) {
    double pearson = 0;
    for (int s = 0; s < stretches; s++) {
      int[] stretch = Arrays.copyOfRange(positions, start(s), start(s + 1));
      double expected = means[cell] * responses.trials(cell, stretch);
      pearson +=
          expected > 0 ? Math.pow(responses.spikes(cell, stretch) - expected, 2) / expected : 0;
    }
    return Math.max(1, pearson / (stretches - 1));
  }

  private int start(int stretch) {
    return (int) ((long) stretch * positions.length / stretches);
  }

  private double weighted(IntToDoubleFunction ofCell) {
    return IntStream.range(0, weights.length)
        .mapToDouble(cell -> weights[cell] * ofCell.applyAsDouble(cell))
        .sum();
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
    double gain(double shrinkage) {
      double gain = -shrinkage * surplus;
      for (int i = 0; i < counts.length; i++) {
        gain += counts[i] * Math.log(1 + shrinkage * excesses[i]);
      }
      return gain;
    }

    double slope(double shrinkage) {
      double slope = -surplus;
      for (int i = 0; i < counts.length; i++) {
        slope += counts[i] * excesses[i] / (1 + shrinkage * excesses[i]);
      }
      return slope;
    }
  }

  /** The gain in log-likelihood over the mean rates, in nats, as a weighted sum over the cells. */
  double gain(Network network) {
    return gain(network.rates(series, positions));
  }

  /** The same for rates in these frames, as (cell, frame). */
  double gain(float[][] rates) {
    return IntStream.range(0, rates.length).mapToDouble(cell -> gain(cell, rates[cell])).sum();
  }

  /** One cell's part of that, given its rates in these frames. */
  double gain(int cell, float[] rates) {
    return weights[cell] * outcome(cell, excess(cell, rates), 0, positions.length).gain(MOST_TRUST);
  }

  /** In the sequence. The array is shared. */
  int[] positions() {
    return positions;
  }

  /**
   * How far each cell's rate should follow the network.
   *
   * @param shares for each cell, the network's share in a mixture with the mean rate
   * @param bitsPerSpike what those mixtures gain over the mean rates
   */
  record Shrinkage(double[] shares, double bitsPerSpike) {}

  /** The likeliest shares. A cell with few spikes here stays near the share of the population. */
  Shrinkage shrinkage(float[][] rates) {
    float[][] excesses = new float[rates.length][];
    Arrays.setAll(excesses, cell -> excess(cell, rates[cell]));
    Outcome[] outcomes = outcomes(excesses, 0, positions.length);
    double pooled = peak(shrinkage -> weighted(cell -> outcomes[cell].slope(shrinkage)));
    double[] shares = new double[outcomes.length];
    double gain = 0;
    double spikes = 0;
    for (int cell = 0; cell < shares.length; cell++) {
      Outcome outcome = outcomes[cell];
      shares[cell] =
          peak(shrinkage -> outcome.slope(shrinkage) - 2 * POOLING * (shrinkage - pooled));
      gain += outcome.gain(shares[cell]);
      spikes += responses.spikes(cell, positions);
    }
    return weighted(cell -> outcomes[cell].gain(shares[cell]))
            > LEAST_SCORE * error(excesses, shares)
        ? new Shrinkage(shares, gain / Math.log(2) / spikes)
        : new Shrinkage(new double[shares.length], 0);
  }

  /**
   * The standard error of the gain, from its spread over stretches of frames. Poisson's formula
   * would understate it, as the errors of neighbouring frames, cells and repeats go together.
   */
  private double error(float[][] excesses, double[] shares) {
    double[] gains = new double[stretches];
    for (int s = 0; s < stretches; s++) {
      Outcome[] outcomes = outcomes(excesses, start(s), start(s + 1));
      gains[s] = weighted(cell -> outcomes[cell].gain(shares[cell]));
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

  private double meanOverTrials(int cell, double total) {
    return total / Math.max(1, responses.trials(cell, positions));
  }

  /** A cell's rates over their own mean in these frames, less 1, as a new array. */
  private float[] excess(int cell, float[] rates) {
    double expected = 0;
    for (int i = 0; i < positions.length; i++) {
      expected += responses.trials()[cell][positions[i]] * rates[i];
    }
    double mean = meanOverTrials(cell, expected);
    float[] excess = new float[rates.length];
    for (int i = 0; i < positions.length; i++) {
      excess[i] = mean > 0 ? (float) (rates[i] / mean - 1) : 0;
    }
    return excess;
  }

  private Outcome[] outcomes(float[][] excesses, int from, int to) {
    return IntStream.range(0, means.length)
        .mapToObj(cell -> outcome(cell, excesses[cell], from, to))
        .toArray(Outcome[]::new);
  }

  private Outcome outcome(int cell, float[] excess, int from, int to) {
    float[] counts = new float[to - from];
    float[] atSpikes = new float[to - from];
    int fired = 0;
    double surplus = 0;
    for (int i = from; i < to; i++) {
      surplus += responses.trials()[cell][positions[i]] * means[cell] * excess[i];
      counts[fired] = responses.counts()[cell][positions[i]];
      if (counts[fired] > 0) {
        atSpikes[fired++] = excess[i];
      }
    }
    return new Outcome(Arrays.copyOf(counts, fired), Arrays.copyOf(atSpikes, fired), surplus);
  }
}
