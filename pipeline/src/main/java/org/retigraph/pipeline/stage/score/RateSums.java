package org.retigraph.pipeline.stage.score;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.retigraph.pipeline.stage.group.CellCounts;

/** Gathers one cell's held-out frames beside one prediction of them. */
final class RateSums {
  private static final int SPIKES = 0;
  private static final int GAIN = 1;

  // Sums of a, the recorded mean count, and of b, its prediction.
  private static final int FRAMES = 2;
  private static final int A = 3;
  private static final int AA = 4;
  private static final int B = 5;
  private static final int BB = 6;
  private static final int AB = 7;

  // Sums over only those frames that were repeated.
  private static final int REPEATED = 8;
  private static final int REPEATED_A = 9;
  private static final int REPEATED_AA = 10;
  private static final int ERROR = 11;
  private static final int NOISE = 12;
  // The noise in the mean of all trials, of which a fold may score only some.
  private static final int NOISE_OF_ALL = 13;
  private static final int WIDTH = 14;

  /**
   * A cell has an explainable variance if at least this share of its mean response's variance is
   * not noise, as in Cadena et al. (2019), and that is more than chance. Otherwise the ratio is
   * noise too.
   */
  private static final double LEAST_EXPLAINABLE = 0.15;

  private final StretchSums sums;
  private final double[] gainByFold;
  private final double[] spikesByFold;
  private final int[] framesByFold;

  RateSums(Bootstrap bootstrap, List<HeldOut> sets) {
    int folds = sets.get(sets.size() - 1).fold() + 1;
    sums = new StretchSums(bootstrap, WIDTH);
    gainByFold = new double[folds];
    spikesByFold = new double[folds];
    framesByFold = new int[folds];
    sets.forEach(set -> framesByFold[set.fold()] += set.frames().length);
  }

  /**
   * Adds a set's frame i with its gain in bits, if the cell was observed in it. A cell without a
   * training spike has no mean rate to gain over, and is not scored.
   */
  void add(HeldOut set, int i, double gain) {
    CellCounts cell = (CellCounts) set.output();
    int frame = set.frames()[i];
    if (cell.weight(frame) == 0 || set.mean() == 0) {
      return;
    }
    double predicted = set.predicted(i);
    int spikes = cell.used().spikes()[frame];
    double a = (double) spikes / cell.used().trials()[frame];
    double[] own = sums.ofStretch(set.stretch(i));
    own[SPIKES] += spikes;
    own[GAIN] += gain;
    own[FRAMES]++;
    own[A] += a;
    own[AA] += a * a;
    own[B] += predicted;
    own[BB] += predicted * predicted;
    own[AB] += a * predicted;
    if (cell.repeated(frame)) {
      own[REPEATED]++;
      own[REPEATED_A] += a;
      own[REPEATED_AA] += a * a;
      own[ERROR] += (a - predicted) * (a - predicted);
      own[NOISE] += cell.noise(frame);
      own[NOISE_OF_ALL] +=
          cell.noise(frame) * cell.used().trials()[frame] / cell.all().trials()[frame];
    }
    gainByFold[set.fold()] += gain;
    spikesByFold[set.fold()] += spikes;
  }

  RateTotals totals() {
    return totals(RateSums::correlation, own -> variation(own) - own[ERROR]);
  }

  /** With the correlation and the variance that the true rate would reach on so few trials. */
  RateTotals ceiling() {
    return totals(
        own -> variation(own) > 0 ? Math.sqrt(Math.max(0, explainable(own) / variation(own))) : 0,
        RateSums::explainable);
  }

  private RateTotals totals(
      ToDoubleFunction<double[]> correlation, ToDoubleFunction<double[]> explained) {
    StretchSums.Resamples resamples = sums.resample();
    Estimate share =
        resamples.estimate(
            own ->
                explainable(own)
                    / Math.max(explainable(own) + own[NOISE_OF_ALL], own[NOISE_OF_ALL]));
    boolean reliable = share.value() >= LEAST_EXPLAINABLE && !(share.interval().low() <= 0);
    ToDoubleFunction<double[]> counted = own -> reliable && explainable(own) > 0 ? 1 : 0;
    return new RateTotals(
        resamples.estimate(own -> own[GAIN]),
        resamples.estimate(own -> own[SPIKES]),
        resamples.estimate(correlation),
        resamples.estimate(own -> varies(own[AA], own[A], own[FRAMES]) ? 1 : 0),
        resamples.estimate(
            own ->
                counted.applyAsDouble(own) > 0
                    ? explained.applyAsDouble(own) / explainable(own)
                    : 0),
        resamples.estimate(counted),
        sums.total(own -> own[FRAMES] > 0 ? own[AB] - own[A] * own[B] / own[FRAMES] : 0),
        gainByFold,
        spikesByFold,
        framesByFold,
        sums.byStretch(SPIKES));
  }

  /** 0 if either side is constant. */
  private static double correlation(double[] own) {
    double frames = own[FRAMES];
    if (!varies(own[AA], own[A], frames) || !varies(own[BB], own[B], frames)) {
      return 0;
    }
    return (own[AB] - own[A] * own[B] / frames)
        / Math.sqrt((own[AA] - own[A] * own[A] / frames) * (own[BB] - own[B] * own[B] / frames));
  }

  private static boolean varies(double squares, double sum, double frames) {
    return squares - sum * sum / frames > 1e-10 * squares;
  }

  /** The repeated frames' squared deviations from their mean. */
  private static double variation(double[] own) {
    return own[REPEATED] > 0
        ? own[REPEATED_AA] - own[REPEATED_A] * own[REPEATED_A] / own[REPEATED]
        : 0;
  }

  private static double explainable(double[] own) {
    return variation(own) - own[NOISE];
  }
}
