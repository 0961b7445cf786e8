package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.hipparchus.stat.regression.SimpleRegression;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.pipeline.stage.group.Output;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Timeline;

/**
 * The control that knows only the time. It predicts an output by a straight line through its
 * training frames, or by their mean nearby, whichever does better inside those frames. A model that
 * does no better has learned when the cell fired, or how its rate drifted, and not why.
 *
 * @param trend the time along which a line is drawn; with neither this nor a kernel, it gives the
 *     plain mean
 */
record Clock(Likelihood likelihood, Optional<TimeKernel> kernel, Optional<Timeline> trend) {

  /**
   * How a clock keeps its estimates from going too low.
   *
   * @param priorTotal the mean over all training frames counts as much as this total nearby
   * @param leastShare a falling line stops at this share of that mean
   * @param mayBeFlat whether that mean itself may be chosen
   */
  record Rules(double priorTotal, double leastShare, boolean mayBeFlat) {}

  /** The clock that best predicts some outputs on folds inside the training frames. */
  static Clock tuned(
      Likelihood likelihood,
      Timeline timeline,
      CrossValidation design,
      int[] train,
      List<Output> outputs) {
    // The simplest comes first, so that it wins a tie.
    List<Clock> clocks = new ArrayList<>();
    if (likelihood.clockRules().mayBeFlat()) {
      clocks.add(new Clock(likelihood, Optional.empty(), Optional.empty()));
    }
    clocks.add(new Clock(likelihood, Optional.empty(), Optional.of(timeline)));
    TimeKernel.candidates(timeline)
        .forEach(
            kernel -> clocks.add(new Clock(likelihood, Optional.of(kernel), Optional.empty())));
    List<Split> inner = TimeKernel.innerFolds(design, train);
    double[] losses = new double[clocks.size()];
    for (Output output : outputs) {
      double mean = output.mean(train);
      for (Split split : inner) {
        for (int k = 0; k < losses.length; k++) {
          double[] predictions = clocks.get(k).predict(output, split.train(), split.test());
          for (int i = 0; i < predictions.length; i++) {
            losses[k] += likelihood.loss(output, split.test()[i], predictions[i], mean);
          }
        }
      }
    }
    return clocks.get(Rows.smallest(losses, 1)[0]);
  }

  /** An output's prediction in some frames, like a model's. */
  double[] predict(Output output, int[] train, int[] test) {
    Rules rules = likelihood.clockRules();
    double mean = output.mean(train);
    double[] estimates = new double[test.length];
    Arrays.fill(estimates, mean);
    for (Timeline.Segment stimulus : trend.map(Timeline::segments).orElse(List.of())) {
      SimpleRegression line = new SimpleRegression();
      Arrays.stream(train)
          .filter(frame -> stimulus.holds(frame) && output.weight(frame) > 0)
          .forEach(frame -> line.addData(frame, output.value(frame)));
      for (int i : stimulus.positions(test)) {
        estimates[i] = Math.max(rules.leastShare() * mean, line.predict(test[i]));
      }
    }
    if (kernel.isPresent()) {
      double[] totals = kernel.get().sums(train, output::total, test);
      double[] weights = kernel.get().sums(train, output::weight, test);
      Arrays.setAll(
          estimates,
          i -> (totals[i] + rules.priorTotal()) / (weights[i] + rules.priorTotal() / mean));
    }
    Arrays.setAll(estimates, i -> Double.isNaN(estimates[i]) ? mean : estimates[i]);
    return likelihood.predictions(estimates, output, train);
  }
}
