package org.retigraph.pipeline.stage.train.rate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Predictions;
import org.retigraph.pipeline.stage.train.TrainingSummary;

/**
 * Predicts a label from the cells' rates. Cells with expected counts r fire at least once with
 * probability {@code 1 - exp(-gain sum r)}. The gain would be 1 for independent Poisson spikes, and
 * bursts make it lower, so it is set to give the training frames their recorded mean.
 *
 * @param fold the fit's, less the frames in which the target was not observed
 */
record RateReadout(FoldResult fit, Fold fold) {
  private static final int MOST_NEWTON_STEPS = 60;

  /** A label's scores in the fold's test sets. */
  FoldResult predict(Label label) {
    Labels recorded = label.labels(fold.train());
    if (!recorded.vary()) {
      double score = 2 * recorded.mean() - 1;
      return result(
          TrainingSummary.NONE,
          fold.tests().stream()
              .map(test -> Arrays.stream(test).mapToDouble(frame -> score).toArray())
              .toList());
    }
    TrainingSummary training = fit.training();
    return result(
        TrainingSummary.of(
            training.choice(), training.innerScore(), new int[0], training.seconds()),
        label instanceof WeightedCount count
            ? ofCount(count)
            : ofFiring(label.cells(), recorded.mean()));
  }

  private FoldResult result(TrainingSummary training, List<double[]> scores) {
    return new FoldResult(fit.job(), fit.key(), training, fit.states(), Predictions.of(scores));
  }

  private List<double[]> ofFiring(int[] cells, double mean) {
    // With balanced errors, a spike is predicted wherever it is more likely than on average.
    double threshold = fit.job().crossValidation().balancer().equalisesErrors() ? mean : 0.5;
    return firingProbability(cells, mean).stream()
        .map(
            set ->
                Arrays.stream(set)
                    .map(p -> ClassWeights.contrast(p / threshold, (1 - p) / (1 - threshold)))
                    .toArray())
        .toList();
  }

  private List<double[]> ofCount(WeightedCount count) {
    List<double[]> sums = fold.tests().stream().map(test -> new double[test.length]).toList();
    for (int cell : count.cells()) {
      double mean = count.spikes().anyOf(cell).labels(fold.train()).mean();
      List<double[]> own = firingProbability(new int[] {cell}, mean);
      for (int set = 0; set < sums.size(); set++) {
        Dense.addScaled(sums.get(set), count.weights()[cell], own.get(set));
      }
    }
    return sums.stream()
        .map(set -> Arrays.stream(set).map(count.scale()::toScore).toArray())
        .toList();
  }

  /** For each test set, the probability that any of some cells fires. */
  private List<double[]> firingProbability(int[] cells, double recordedMean) {
    int tests = fold.tests().size();
    double gain = gain(summedRates(tests, cells), recordedMean);
    return IntStream.range(0, tests)
        .mapToObj(
            set ->
                Arrays.stream(summedRates(set, cells))
                    .map(rate -> -Math.expm1(-gain * rate))
                    .toArray())
        .toList();
  }

  /**
   * In the target's own frames of a test set or, after those, of the training frames that were
   * predicted.
   */
  private double[] summedRates(int set, int[] cells) {
    int[] frames = fit.job().predictedSets().get(set);
    int[] own = set < fold.tests().size() ? fold.tests().get(set) : fold.train();
    double[] sum = new double[frames.length];
    Arrays.stream(cells).forEach(cell -> Dense.addScaled(sum, 1, fit.predictions().of(set, cell)));
    return IntStream.range(0, frames.length)
        .filter(i -> Arrays.binarySearch(own, frames[i]) >= 0)
        .mapToDouble(i -> sum[i])
        .toArray();
  }

  /** The mean probability is concave in the gain, so Newton's method rises to it from 0. */
  static double gain(double[] rates, double wantedMean) {
    double gain = 0;
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
      double shortfall = wantedMean * rates.length;
      double slope = 0;
      for (double rate : rates) {
        double silence = Math.exp(-gain * rate);
        shortfall -= 1 - silence;
        slope += rate * silence;
      }
      if (shortfall <= 1e-13 * rates.length || !(slope > 1e-12)) {
        break;
      }
      gain += shortfall / slope;
    }
    return gain;
  }
}
