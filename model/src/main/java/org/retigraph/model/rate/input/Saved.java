package org.retigraph.model.rate.input;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.State;

/** Moves indices and single-precision rows into and out of a {@link State}, with checks. */
public final class Saved {
  private Saved() {}

  /** An array of whole numbers from {@code least} up to, but not including, {@code bound}. */
  public static int[] indices(State state, String name, int least, int bound) {
    double[] values = state.vector(name);
    State.require(
        Arrays.stream(values).allMatch(v -> v >= least && v < bound && v == Math.rint(v)),
        "the array '%s' must hold whole numbers from %d to %d".formatted(name, least, bound - 1));
    return Arrays.stream(values).mapToInt(value -> (int) value).toArray();
  }

  /** A matrix of the given shape, which must not be empty. */
  public static float[][] rows(State state, String name, int rows, int columns) {
    DMatrixRMaj matrix = state.matrix(name);
    State.require(
        matrix.numRows == rows && matrix.numCols == columns && rows > 0 && columns > 0,
        "the array '%s' is %d x %d, which does not fit the others (%d x %d)"
            .formatted(name, matrix.numRows, matrix.numCols, rows, columns));
    return rows(matrix);
  }

  public static float[][] rows(DMatrixRMaj matrix) {
    float[][] values = new float[matrix.numRows][matrix.numCols];
    for (int row = 0; row < matrix.numRows; row++) {
      for (int column = 0; column < matrix.numCols; column++) {
        values[row][column] = (float) matrix.unsafe_get(row, column);
      }
    }
    return values;
  }

  /** A new matrix, in which short rows are padded with zeros. */
  public static DMatrixRMaj matrix(float[][] rows) {
    int width = Arrays.stream(rows).mapToInt(row -> row.length).max().orElse(0);
    DMatrixRMaj matrix = new DMatrixRMaj(rows.length, width);
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < rows[row].length; column++) {
        matrix.unsafe_set(row, column, rows[row][column]);
      }
    }
    return matrix;
  }
}
