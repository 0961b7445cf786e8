package org.retigraph.model.transform;

import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/** A change of features that is fitted to the training rows alone. Immutable. */
public interface Transform {
  /** How many frames before its own a row's result depends on. */
  default int reach() {
    return 0;
  }

  /** Learns from training vectors. */
  FittedTransform fit(Vectors training, Units units);

  /** Rebuilds a fitted transform from its {@link FittedTransform#state()}. */
  FittedTransform restore(State state);
}
