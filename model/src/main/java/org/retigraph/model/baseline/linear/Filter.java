package org.retigraph.model.baseline.linear;

import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/** The linear function {@code weights . (f - origin) + offset}. */
public record Filter(double[] weights, double[] origin, double offset) {
  public static Filter restore(State state) {
    double[] weights = state.finite().vector("weights");
    return new Filter(weights, state.vector("origin", weights.length), state.number("offset"));
  }

  State state() {
    return State.EMPTY.with("weights", weights).with("origin", origin).with("offset", offset);
  }

  /** A new matrix of one row. */
  DMatrixRMaj row() {
    return Dense.asRow(weights.clone());
  }

  public double[] apply(Vectors vectors) {
    return new Filters(row(), origin, offset).apply(vectors).data;
  }
}
