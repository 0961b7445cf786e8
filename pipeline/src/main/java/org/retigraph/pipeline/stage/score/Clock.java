package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.stage.train.FoldResult;

/**
 * The control that knows only the time. It predicts by a straight line through the training labels,
 * or by their mean nearby, whichever does better inside the training frames. A model that does no
 * better has learned when the cell fired, not why.
 */
record Clock(Timeline timeline, CrossValidation design) {
  /** Estimates the label in some frames from that in others; NaN where it cannot. */
  private interface Estimator {
    double[] labels(double[] values, int[] train, int[] test);
  }

  /**
   * The time that a clock may read. Images have none. Where repeats are held out, the time within a
   * trial stands for the stimulus itself, and is no control.
   */
  static Optional<Timeline> timeOf(CrossValidation design, ScoredStimulus stimulus) {
    return design.frameSet().time().filter(unused -> stimulus.repeatFolds() == 1);
  }

  FoldResult predict(Response response, Fold fold) {
    Labels labels = response.labels(fold.train());
    if (!labels.vary()) {
      return FoldResult.constant(fold, 2 * labels.mean() - 1);
    }
    List<Estimator> estimators = new ArrayList<>();
    estimators.add(
        (values, train, test) -> new Trend(timeline).through(train, frame -> values[frame], test));
    for (TimeKernel kernel : TimeKernel.candidates(timeline)) {
      estimators.add((values, train, test) -> localMean(kernel, values, train, test));
    }
    List<Split> inner = TimeKernel.innerFolds(design, fold.train());
    double[] losses =
        estimators.stream()
            .mapToDouble(estimator -> loss(estimator, response, inner, labels.mean()))
            .toArray();
    Estimator best = estimators.get(Rows.smallest(losses, 1)[0]);
    return FoldResult.untrained(
        fold.tests().stream().map(test -> scores(best, response, fold.train(), test)).toList());
  }

  /** The balanced error on some folds or, for a count, the squared error. */
  private double loss(Estimator estimator, Response response, List<Split> folds, double mean) {
    double loss = 0;
    for (Split fold : folds) {
      double[] scores = scores(estimator, response, fold.train(), fold.test());
      for (int i = 0; i < scores.length; i++) {
        double p = response.values()[fold.test()[i]];
        loss +=
            response instanceof WeightedCount
                ? Math.pow(2 * p - 1 - scores[i], 2)
                : scores[i] >= 0 ? (1 - p) / (1 - mean) : p / mean;
      }
    }
    return loss;
  }

  /** From -1 to 1, like a model's. If classes are balanced, 0 stands for the mean label. */
  private double[] scores(Estimator estimator, Response response, int[] train, int[] test) {
    Labels labels = response.labels(train);
    double mean = labels.mean();
    double even =
        design.balancer().equalisesErrors() && !labels.graded() && labels.vary() ? mean : 0.5;
    return Arrays.stream(estimator.labels(response.values(), train, test))
        .map(p -> Double.isNaN(p) ? mean : Math.max(0, Math.min(1, p)))
        .map(p -> ClassWeights.contrast(p / even, (1 - p) / (1 - even)))
        .toArray();
  }

  private static double[] localMean(TimeKernel kernel, double[] values, int[] train, int[] test) {
    double[] sums = kernel.sums(train, frame -> values[frame], test);
    double[] weights = kernel.sums(train, frame -> 1, test);
    Arrays.setAll(sums, i -> sums[i] / weights[i]);
    return sums;
  }
}
