package org.retigraph.model.graph;

import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.linalg.Dense;

/** All distances between two sets of points, without holding them all. */
public final class Distances {
  private Distances() {}

  /** Gives the visitor each query's squared distances to the points, and the query's number. */
  public static void forEachRow(
      DMatrixRMaj queries, DMatrixRMaj points, ObjIntConsumer<double[]> visitor) {
    for (int first = 0; first < queries.numRows; first += 128) {
      DMatrixRMaj block =
          Dense.rows(
              queries, IntStream.range(first, Math.min(queries.numRows, first + 128)).toArray());
      DMatrixRMaj distances = Dense.squaredDistances(block, points);
      for (int i = 0; i < block.numRows; i++) {
        visitor.accept(Dense.row(distances, i), first + i);
      }
    }
  }
}
