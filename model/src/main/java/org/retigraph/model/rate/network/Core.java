package org.retigraph.model.rate.network;

import org.retigraph.model.data.State;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Window;

/**
 * The part of a network that turns the stimulus into a few coordinates for each cell: B f, where f
 * is the cell's feature vector. It keeps a batch's intermediate values, and so is for one thread.
 */
public interface Core {
  /**
   * The coordinates by cell, row of B and frame, in arrays that the next call overwrites.
   *
   * @param series the inputs, by input and position
   */
  float[][][] forward(float[][] series, Batch batch);

  /**
   * Adds to the parameters' gradients, after {@link #forward} with the same series and batch.
   *
   * @param slopes the loss's derivatives by the coordinates, which may be overwritten
   */
  void backward(float[][] series, Batch batch, float[][][] slopes);

  /**
   * Like {@link #backward}, but gives the derivatives by the stimulus. The parameters' gradients
   * mean nothing afterwards.
   *
   * @param into is overwritten, by pair of the {@link #window} and frame
   */
  void backwardToWindow(float[][][] slopes, float[][] into);

  /** All that it reads. */
  Window window();

  /** A core of one cell, which shares these weights and nothing else. */
  Core only(int cell);

  int cells();

  /** The rows of each cell's B. */
  int rank();

  State addTo(State state);
}
