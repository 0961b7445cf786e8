package org.retigraph.model.baseline;

import java.util.Arrays;
import org.retigraph.model.data.State;

/** Reads a saved state's arrays, and refuses values that no training could have given. */
public final class Restored {
  private Restored() {}

  /** The same state, once all its values are known to be finite. */
  public static State finite(State state) {
    for (String name : state.matrices().keySet()) {
      State.require(
          Arrays.stream(state.vector(name)).allMatch(Double::isFinite),
          "the array '" + name + "' holds a value that is not finite");
    }
    return state;
  }

  public static int[] integers(State state, String name, int length) {
    double[] values = state.vector(name, length);
    State.require(
        Arrays.stream(values).allMatch(value -> value == (int) value),
        "the array '" + name + "' holds a value that is not a whole number");
    return Arrays.stream(values).mapToInt(value -> (int) value).toArray();
  }
}
