package org.retigraph.model.rate.network;

import java.util.Arrays;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.State;

/**
 * An array of weights that is learned, and the sum of the loss's gradients with respect to it. Its
 * rows may differ in length.
 *
 * @param name its name in a saved model
 */
public record Parameter(String name, float[][] values, float[][] gradient) {
  /** Takes ownership of the values. */
  public Parameter(String name, float[][] values) {
    this(name, values, zerosLike(values));
  }

  public static float[][] zerosLike(float[][] rows) {
    return Arrays.stream(rows).map(row -> new float[row.length]).toArray(float[][]::new);
  }

  /** Some consecutive rows of the values, which are shared. */
  float[][] rows(int first, int count) {
    return Arrays.copyOfRange(values, first, first + count);
  }

  State addTo(State state) {
    return state.with(name, Floats.matrix(values));
  }
}
