package org.retigraph.pipeline.stage.score;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.model.linalg.Dense;

/**
 * Gathers held-out frames of a real-valued signal, or a vector of them, beside their prediction.
 * The events of its score are the stretches of time that hold the variance.
 */
public final class SquaredErrorSums {
  // Sums over frames and elements of a = truth - mean and b = prediction - mean.
  private static final int AA = 0;
  private static final int BB = 1;
  private static final int AB = 2;
  private static final int NOISE = 3;

  private final StretchSums tally;
  private final double[] mean;
  private final double[] offset;
  private long frames;

  /** Starts with the true signal's mean over all held-out frames. */
  public SquaredErrorSums(Bootstrap bootstrap, double[] mean) {
    tally = new StretchSums(bootstrap, 4);
    this.mean = mean;
    offset = new double[mean.length];
  }

  /**
   * Adds a frame; {@code noise} is the part of its squared error that no prediction can avoid, and
   * matters only to the ceiling.
   */
  public void add(int frame, int fold, double[] truth, double[] predicted, double noise) {
    double[] a = truth.clone();
    double[] b = predicted.clone();
    Dense.addScaled(a, -1, mean);
    Dense.addScaled(b, -1, mean);
    Dense.addScaled(offset, 1, b);
    frames++;
    tally.add(frame, fold, new double[] {Dense.dot(a, a), Dense.dot(b, b), Dense.dot(a, b), noise});
  }

  public Score score(List<Score.Draw> draws) {
    StretchSums.Resamples resamples = tally.resample();
    double[] whole = resamples.whole();
    double spread = whole[BB] - Dense.dot(offset, offset) / frames;
    double correlation =
        spread > 1e-12 * whole[AA] ? whole[AB] / Math.sqrt(whole[AA] * spread) : Double.NaN;
    return score(
        resamples.estimate(sums -> (2 * sums[AB] - sums[BB]) / sums[AA]), correlation, draws);
  }

  /** What the true mean response would score against the mean of these few repeats. */
  Score ceiling() {
    Estimate explained = tally.resample().estimate(sums -> 1 - sums[NOISE] / sums[AA]);
    return score(explained, Math.sqrt(Math.max(0, explained.value())), List.of());
  }

  private Score score(Estimate explained, double correlation, List<Score.Draw> draws) {
    return new Score(
        Measure.R2,
        explained.within(Double.NEGATIVE_INFINITY, 1),
        Map.of(Measure.CORRELATION, Interval.of(correlation)),
        tally.spread(AA),
        Optional.empty(),
        draws);
  }
}
