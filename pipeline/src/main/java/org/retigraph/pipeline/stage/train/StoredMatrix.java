package org.retigraph.pipeline.stage.train;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.State;

/** A matrix of a model's state, row by row, in a form that the cache can hold. */
public record StoredMatrix(int rows, int columns, double[] values) {

  public static StoredMatrix of(DMatrixRMaj matrix) {
    return new StoredMatrix(
        matrix.numRows, matrix.numCols, Arrays.copyOf(matrix.data, matrix.getNumElements()));
  }

  public DMatrixRMaj matrix() {
    return DMatrixRMaj.wrap(rows, columns, values);
  }

  static List<Map<String, StoredMatrix>> stages(List<State> states) {
    return states.stream().map(state -> mapped(state.matrices(), StoredMatrix::of)).toList();
  }

  static List<State> states(List<Map<String, StoredMatrix>> stages) {
    return stages.stream().map(stage -> new State(mapped(stage, StoredMatrix::matrix))).toList();
  }

  private static <A, B> Map<String, B> mapped(Map<String, A> byName, Function<A, B> function) {
    Map<String, B> mapped = new TreeMap<>();
    byName.forEach((name, own) -> mapped.put(name, function.apply(own)));
    return mapped;
  }
}
