package org.retigraph.pipeline.input.array;

import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.retigraph.extractors.InputException;

/** One thing that a file holds. Its values are not read until they are asked for. */
public sealed interface Variable {
  /** Nested names are joined by slashes. The one array of a plain file has an empty name. */
  String name();

  /** An array of real numbers. */
  record Numbers(String name, int[] shape, Supplier<NumericArray> array) implements Variable {
    static Numbers of(String name, NumericArray array) {
      return new Numbers(name, array.shape(), () -> array);
    }
  }

  /**
   * A MATLAB cell array, or one field of a struct array.
   *
   * @param item by its column-major position; refuses one that is not an array of real numbers
   */
  record Cells(String name, int[] shape, IntFunction<NumericArray> item) implements Variable {
    static InputException notNumbers(Path file, String name, int item) {
      return new InputException(
          file
              + ":"
              + name
              + "{"
              + (item + 1)
              + "} is not an array of real numbers. Put one list of spike times in each cell.");
    }
  }

  /**
   * Something that is not read.
   *
   * @param what such as "text"
   */
  record Other(String name, String what) implements Variable {}
}
