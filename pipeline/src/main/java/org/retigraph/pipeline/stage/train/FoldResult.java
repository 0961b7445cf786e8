package org.retigraph.pipeline.stage.train;

import java.util.List;
import org.retigraph.model.data.State;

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
}
