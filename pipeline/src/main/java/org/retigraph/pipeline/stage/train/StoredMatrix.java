package org.retigraph.pipeline.stage.train;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.State;
import org.retigraph.model.transform.FittedTransform;
import org.retigraph.model.transform.TransformChain;

/** A matrix of a model's state, row by row, in a form that the cache can hold. */
public record StoredMatrix(int rows, int columns, double[] values) {
  /** The states of some transforms, in order, and last that of their model. */
  public static List<Map<String, StoredMatrix>> stages(
      TransformChain.Fitted transforms, State model) {
    return stages(
        Stream.concat(transforms.steps().stream().map(FittedTransform::state), Stream.of(model))
            .toList());
  }

  public static List<Map<String, StoredMatrix>> stages(List<State> states) {
    return states.stream().map(StoredMatrix::byName).toList();
  }

  private static Map<String, StoredMatrix> byName(State state) {
    Map<String, StoredMatrix> stored = new TreeMap<>();
    state
        .matrices()
        .forEach(
            (name, matrix) ->
                stored.put(
                    name,
                    new StoredMatrix(
                        matrix.numRows,
                        matrix.numCols,
                        Arrays.copyOf(matrix.data, matrix.getNumElements()))));
    return stored;
  }

  public static List<State> states(List<Map<String, StoredMatrix>> stages) {
    return stages.stream().map(StoredMatrix::state).toList();
  }

  private static State state(Map<String, StoredMatrix> stored) {
    Map<String, DMatrixRMaj> matrices = new TreeMap<>();
    stored.forEach(
        (name, own) -> matrices.put(name, DMatrixRMaj.wrap(own.rows, own.columns, own.values)));
    return new State(matrices);
  }
}
