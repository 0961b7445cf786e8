package org.retigraph.model.graph;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;

/** All distances between two sets of points, without holding them all. */
public final class Distances {
  private static final int BLOCK = 128;

  /** Up to this many coordinates, copying a product out of OpenBLAS costs more than the sums. */
  private static final int MOST_SUMMED = 24;

  private Distances() {}

  /**
   * Gives the visitor each query's squared distances to the points, and the query's number. Centre
   * both first, for precision. The visitor may change the array, but must not keep it.
   */
  public static void forEachRow(
      DMatrixRMaj queries, DMatrixRMaj points, ObjIntConsumer<double[]> visitor) {
    if (points.numCols <= MOST_SUMMED) {
      bySums(queries, points, visitor);
    } else {
      byProducts(queries, points, visitor);
    }
  }

  private static void bySums(
      DMatrixRMaj queries, DMatrixRMaj points, ObjIntConsumer<double[]> visitor) {
    double[][] columns = new double[points.numCols][points.numRows];
    for (int k = 0; k < columns.length; k++) {
      int column = k;
      Arrays.setAll(columns[k], point -> points.get(point, column));
    }
    double[] distances = new double[points.numRows];
    for (int query = 0; query < queries.numRows; query++) {
      Arrays.fill(distances, 0);
      for (int k = 0; k < columns.length; k++) {
        addSquares(distances, columns[k], queries.get(query, k));
      }
      visitor.accept(distances, query);
    }
  }

  private static void addSquares(double[] sums, double[] values, double origin) {
    for (int j = 0; j < sums.length; j++) {
      sums[j] += (values[j] - origin) * (values[j] - origin);
    }
  }

  private static void byProducts(
      DMatrixRMaj queries, DMatrixRMaj points, ObjIntConsumer<double[]> visitor) {
    double[] own = Dense.squaredLengths(queries);
    double[] theirs = Dense.squaredLengths(points);
    for (int first = 0; first < queries.numRows; first += BLOCK) {
      DMatrixRMaj block =
          Dense.rows(
              queries, IntStream.range(first, Math.min(queries.numRows, first + BLOCK)).toArray());
      DMatrixRMaj products = Blas.timesTransposed(block, points);
      for (int i = 0; i < block.numRows; i++) {
        visitor.accept(fromProducts(Dense.row(products, i), own[first + i], theirs), first + i);
      }
    }
  }

  private static double[] fromProducts(double[] row, double own, double[] theirs) {
    for (int j = 0; j < row.length; j++) {
      row[j] = own + theirs[j] - 2 * row[j];
    }
    return row;
  }
}
