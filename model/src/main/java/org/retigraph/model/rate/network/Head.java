package org.retigraph.model.rate.network;

import java.util.List;
import org.retigraph.model.data.State;

/** Turns a cell's coordinates, by row of B and frame, into its rates. For one thread. */
public interface Head {
  /** Overwrites {@code rates} with the expected spikes in each frame of one trial. */
  void forward(int cell, float[][] coordinates, float[] rates);

  /**
   * Adds to the parameters' gradients, straight after {@link #forward} for the same cell.
   *
   * @param rateSlopes the loss's derivatives by the rates, which may be overwritten
   * @param slopes is overwritten with the loss's derivatives by the coordinates
   */
  void backward(
      int cell, float[][] coordinates, float[] rates, float[] rateSlopes, float[][] slopes);

  /** A head of one cell, which shares these weights and nothing else. */
  Head only(int cell);

  /** Multiplies a cell's rates by a factor. */
  void scale(int cell, double factor);

  /** All its weights. */
  List<Parameter> parameters();

  default State addTo(State state) {
    State all = state;
    for (Parameter parameter : parameters()) {
      all = parameter.addTo(all);
    }
    return all;
  }
}
