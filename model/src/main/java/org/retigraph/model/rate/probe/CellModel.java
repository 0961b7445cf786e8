package org.retigraph.model.rate.probe;

import java.util.Optional;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Window;

/** The part of a rate model that gives one cell's rate. For one thread. */
public interface CellModel {
  /**
   * The pairs of an input and a lag bin that the rate depends on most. A faint surround, the far
   * past and whatever sets the gain may lie beyond it.
   */
  Window window();

  /**
   * The expected spikes in each frame of a batch, as a new array.
   *
   * @param series by input and position
   * @param slopes is overwritten with the rate's derivatives at the gain that it has, by pair of
   *     the window and frame
   */
  float[] respond(float[][] series, Batch batch, float[][] slopes);

  /** The expected spikes at some positions, as a new array. */
  float[] rates(float[][] series, int[] positions);

  /**
   * The derivatives of the logarithm of the rate, summed over some positions: by lag bin and input,
   * also beyond the window.
   */
  float[][] summedSlopes(float[][] series, int[] positions);

  /** The cell's graph with some frames in it, if its rate is a vote of anchors. */
  default Optional<Graph> graph(float[][] series, int[] positions) {
    return Optional.empty();
  }

  /**
   * Anchors and frames in a cell's own coordinates, where an edge weighs exp(-distance^2).
   *
   * @param anchors by anchor and coordinate
   * @param rates the spikes a frame that each anchor votes for
   * @param frames by coordinate and frame
   */
  record Graph(float[][] anchors, float[] rates, float[][] frames) {}
}
