package org.retigraph.pipeline.input.array;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** One thing that a file holds. Its values are not read until they are asked for. */
public sealed interface Variable {
  /** Nested names are joined by slashes. The one array of a plain file has an empty name. */
  String name();

  /** The last part of its name. */
  default String ownName() {
    return name().substring(name().lastIndexOf('/') + 1);
  }

  /** The name of the group, struct or record that it lies in; empty at the top of a file. */
  default String group() {
    return name().substring(0, Math.max(0, name().lastIndexOf('/')));
  }

  /** An array of real numbers. */
  record Numbers(String name, int[] shape, Supplier<NumericArray> array) implements Variable {
    static Numbers of(String name, NumericArray array) {
      return new Numbers(name, array.shape(), () -> array);
    }
  }

  /**
   * A MATLAB cell array, or one field of a struct array.
   *
   * @param item by its column-major position
   */
  record Cells(String name, int[] shape, IntFunction<Variable> item) implements Variable {
    /** As MATLAB writes it, from 1. */
    public static String nameOf(String cells, int item) {
      return cells + "{" + (item + 1) + "}";
    }
  }

  /** A list of texts, such as the names of units. */
  record Text(String name, int length, Supplier<List<String>> texts) implements Variable {}

  /**
   * Something that is not read.
   *
   * @param what such as "text"
   */
  record Other(String name, String what) implements Variable {}
}
