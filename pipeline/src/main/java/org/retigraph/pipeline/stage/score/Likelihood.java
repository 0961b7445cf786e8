package org.retigraph.pipeline.stage.score;

import java.util.List;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.Output;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.split.CrossValidation;

/**
 * How one kind of response is set beside a prediction of it. This is all that scoring knows of the
 * kinds, so to be scored, a new kind of response needs an implementation, a line in {@link #of},
 * and a {@link Measure} for each number of its own.
 */
interface Likelihood {

  /** The sums behind a score. */
  @FunctionalInterface
  interface Tally {
    Score score();

    /** Those of two outputs together. Only a response with several outputs is asked. */
    default Tally plus(Tally other) {
      throw new UnsupportedOperationException("this response has only one output");
    }
  }

  static Likelihood of(Response response, CrossValidation design) {
    if (response instanceof SpikeRates) {
      return new PoissonCounts();
    }
    if (response instanceof WeightedCount) {
      return new SquaredError();
    }
    if (response instanceof Label) {
      return new YesOrNo(design.balancer().equalisesErrors());
    }
    throw new IllegalArgumentException("no likelihood is known for " + response.getClass());
  }

  /** Adds up one output's held-out frames beside their prediction. */
  Tally tally(List<HeldOut> sets, Bootstrap bootstrap);

  /** The same for what the other trials predict, in frames that were all observed and repeated. */
  Tally ceiling(List<HeldOut> sets, Bootstrap bootstrap);

  /** The name of the control that predicts the same in every frame. */
  default String constantName() {
    return TargetResult.MAJORITY;
  }

  /** Its prediction, from the mean in the training frames. */
  double constant(double mean);

  /** What a clock may do in estimating an output. */
  default Clock.Rules clockRules() {
    return new Clock.Rules(0, 0, false);
  }

  /**
   * Turns a clock's estimates of an output, made from some training frames, into predictions like a
   * model's.
   */
  double[] predictions(double[] estimates, Output output, int[] train);

  /** The loss by which a clock is chosen, in one frame, given the mean in the training frames. */
  double loss(Output output, int frame, double prediction, double mean);
}
