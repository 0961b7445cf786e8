package org.retigraph.pipeline.stage.train;

import java.util.List;
import org.retigraph.model.data.State;
import org.retigraph.model.trains.Rung;

/**
 * What a job leaves behind.
 *
 * @param key stands for its model in cache keys
 * @param states as {@link Predictor#states()}; empty unless {@link TrainingSet#keepsModel}
 */
public record FoldResult(
    Job job, String key, TrainingSummary training, List<State> states, Predictions predictions) {

  /** The model, which must have been kept. */
  public Predictor predictor() {
    return job.chain().restore(states);
  }

  /**
   * In each frame of a test set, the bits that a rung gains on one output's spikes in all scored
   * trials, over its predicted count spread evenly over the frame. It is empty if the model has no
   * such rung.
   */
  public double[] gain(Rung rung, int set, int output) {
    int position = job.chain().rungs().indexOf(rung);
    return position < 0
        ? new double[0]
        : predictions.of(set, (1 + position) * job.response().outputs() + output);
  }
}
