package org.retigraph.pipeline.stage.score;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.group.WeightedCount;

/**
 * How well a real-valued signal, or a vector of them, was predicted.
 *
 * @param headline R^2, the share of its variance that was explained
 * @param events the separate stretches of time, in effect, that hold that variance
 */
public record RegressionScore(Estimate headline, double correlation, double events)
    implements Score {
  @Override
  public double chance() {
    return 0;
  }

  @Override
  public Optional<Estimate> withinStretches() {
    return Optional.empty();
  }

  static RegressionScore of(List<HeldOut> sets, Bootstrap bootstrap, boolean ceiling) {
    double mean =
        sets.stream()
            .flatMapToDouble(
                set -> IntStream.range(0, set.frames().length).mapToDouble(set::recorded))
            .average()
            .orElse(Double.NaN);
    Sums sums = new Sums(bootstrap, new double[] {mean});
    for (HeldOut set : sets) {
      double[] noise = ((WeightedCount) set.response()).noise();
      for (int i = 0; i < set.frames().length; i++) {
        int frame = set.frames()[i];
        sums.add(
            frame,
            set.fold(),
            new double[] {set.recorded(i)},
            new double[] {set.predicted(i)},
            noise[frame]);
      }
    }
    return ceiling ? sums.ceiling() : sums.score();
  }

  /** Gathers held-out frames. */
  public static final class Sums {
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
    public Sums(Bootstrap bootstrap, double[] mean) {
      tally = new StretchSums(bootstrap, 4);
      this.mean = mean;
      offset = new double[mean.length];
    }

    /**
     * Adds a frame; {@code noise} is the part of its squared error that no prediction can avoid,
     * and matters only to the ceiling.
     */
    public void add(int frame, int fold, double[] truth, double[] predicted, double noise) {
      double[] a = truth.clone();
      double[] b = predicted.clone();
      Dense.addScaled(a, -1, mean);
      Dense.addScaled(b, -1, mean);
      Dense.addScaled(offset, 1, b);
      frames++;
      tally.add(
          frame, fold, new double[] {Dense.dot(a, a), Dense.dot(b, b), Dense.dot(a, b), noise});
    }

    public RegressionScore score() {
      StretchSums.Resamples resamples = tally.resample();
      double[] whole = resamples.whole();
      double spread = whole[BB] - Dense.dot(offset, offset) / frames;
      double correlation =
          spread > 1e-12 * whole[AA] ? whole[AB] / Math.sqrt(whole[AA] * spread) : Double.NaN;
      return new RegressionScore(
          resamples
              .estimate(sums -> (2 * sums[AB] - sums[BB]) / sums[AA])
              .within(Double.NEGATIVE_INFINITY, 1),
          correlation,
          tally.spread(AA));
    }

    /** What the true mean response would score against the mean of these few repeats. */
    public RegressionScore ceiling() {
      Estimate explained =
          tally
              .resample()
              .estimate(sums -> 1 - sums[NOISE] / sums[AA])
              .within(Double.NEGATIVE_INFINITY, 1);
      return new RegressionScore(
          explained, Math.sqrt(Math.max(0, explained.value())), tally.spread(AA));
    }
  }
}
