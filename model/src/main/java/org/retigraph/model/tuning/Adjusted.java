package org.retigraph.model.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Model;
import org.retigraph.model.Voter;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;

/** A model whose scores go through a correction that was fitted on the inner folds. */
interface Adjusted extends Model {
  Model model();

  double adjust(double score);

  /** Wraps a restored model in the correction that was saved with it, if there was one. */
  static Model restore(Model model, State state) {
    if (state.matrices().containsKey(Rescaled.NAME)) {
      double[] line = state.vector(Rescaled.NAME, 2);
      return new Rescaled(model, line[0], line[1]);
    }
    return state.matrices().containsKey(Threshold.NAME)
        ? new Threshold(model, state.number(Threshold.NAME))
        : model;
  }

  @Override
  default double[] score(Nodes nodes) {
    return Arrays.stream(model().score(nodes))
        .map(score -> Math.max(-1, Math.min(1, adjust(score))))
        .toArray();
  }

  @Override
  default Optional<DMatrixRMaj> directions() {
    return model().directions();
  }

  @Override
  default List<Voter> voters(double[] vector) {
    return model().voters(vector);
  }
}
