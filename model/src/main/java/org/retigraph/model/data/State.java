package org.retigraph.model.data;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.ejml.data.DMatrixRMaj;

/**
 * All that a model or transform has learned, as named matrices: nothing else needs saving. Names
 * are part of the saved format. The matrices are shared, not copied, and must not be changed.
 */
public record State(Map<String, DMatrixRMaj> matrices) {
  public static final State EMPTY = new State(Map.of());

  public State {
    matrices = Collections.unmodifiableSortedMap(new TreeMap<>(matrices));
  }

  public State with(String name, DMatrixRMaj matrix) {
    Map<String, DMatrixRMaj> more = new TreeMap<>(matrices);
    more.put(name, matrix);
    return new State(more);
  }

  public State with(String name, double... values) {
    return with(name, DMatrixRMaj.wrap(1, values.length, values));
  }

  public State with(String name, int[] values) {
    return with(name, Arrays.stream(values).asDoubleStream().toArray());
  }

  public DMatrixRMaj matrix(String name) {
    DMatrixRMaj matrix = matrices.get(name);
    if (matrix == null) {
      throw new DataException("the array '" + name + "' is missing");
    }
    return matrix;
  }

  public double[] vector(String name) {
    DMatrixRMaj matrix = matrix(name);
    return Arrays.copyOf(matrix.data, matrix.getNumElements());
  }

  public double[] vector(String name, int length) {
    double[] vector = vector(name);
    require(
        vector.length == length, "the array '" + name + "' does not have " + length + " values");
    return vector;
  }

  public double number(String name) {
    return vector(name, 1)[0];
  }

  /** An array of whole numbers from {@code least} up to, but not including, {@code bound}. */
  public int[] indices(String name, int least, long bound) {
    double[] values = vector(name);
    require(
        Arrays.stream(values).allMatch(v -> v >= least && v < bound && v == Math.rint(v)),
        "the array '%s' must hold whole numbers from %d to %d".formatted(name, least, bound - 1));
    return Arrays.stream(values).mapToInt(value -> (int) value).toArray();
  }

  /** One whole number above 0. */
  public int count(String name) {
    vector(name, 1);
    return indices(name, 1, Integer.MAX_VALUE + 1L)[0];
  }

  /** A single-precision copy of a matrix of the given shape, which must not be empty. */
  public float[][] rows(String name, int rows, int columns) {
    DMatrixRMaj matrix = matrix(name);
    require(
        matrix.numRows == rows && matrix.numCols == columns && rows > 0 && columns > 0,
        "the array '%s' is %d x %d, which does not fit the others (%d x %d)"
            .formatted(name, matrix.numRows, matrix.numCols, rows, columns));
    return Floats.rows(matrix);
  }

  /** The same state, once all its values are known to be finite. */
  public State finite() {
    for (String name : matrices.keySet()) {
      require(
          Arrays.stream(vector(name)).allMatch(Double::isFinite),
          "the array '" + name + "' holds a value that is not finite");
    }
    return this;
  }

  /** For checking that restored arrays fit together. */
  public static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new DataException(otherwise);
    }
  }
}
