package org.retigraph.pipeline.stage.train;

import java.util.function.DoubleConsumer;
import org.retigraph.model.data.SharedWork;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.util.Digest;

/** All that a model is told about the response in a job's training frames. */
public interface TrainingSet {

  /** Adds its frames and their responses to a cache key. */
  Digest addTo(Digest digest);

  /**
   * Whether the model is read again after it has predicted. Most folds' models are not.
   *
   * @param toBeSaved whether it is a model of all frames that the run will save
   */
  boolean keepsModel(boolean toBeSaved);

  /** Transforms the features and trains, with the arguments of {@link Job#fit}. */
  TrainedModel train(SharedWork shared, DoubleConsumer progress, Resources resources);
}
