package org.retigraph.pipeline.stage.train;

import org.retigraph.model.transform.TransformChain;

/** One model with its transforms and settings. */
public sealed interface ModelChain permits TrainingChain, RateChain {
  /** The model's name. */
  String name();

  TransformChain transforms();

  /** Stands for the trainer, the transforms and their settings in cache keys. */
  String fingerprint();

  /** The earlier frames whose vectors a prediction may read. */
  default int reach() {
    return transforms().reach();
  }
}
