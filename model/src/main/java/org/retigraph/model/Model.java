package org.retigraph.model;

import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;

/** A trained predictor. Immutable and safe to share between threads. */
public interface Model {
  /**
   * One score from -1 to 1 for each node; 0 or more predicts a spike.
   *
   * @throws DataException if the vectors' width is not that of the training vectors
   */
  double[] score(Nodes nodes);

  State state();

  /**
   * The rows B through which the model sees a vector, most telling first: its metric is B'B, and a
   * linear model has one row. Empty if it has no such form.
   */
  default Optional<DMatrixRMaj> directions() {
    return Optional.empty();
  }

  /** The training nodes that could vote on a vector, if the model is a graph. */
  default List<Voter> voters(double[] vector) {
    return List.of();
  }
}
