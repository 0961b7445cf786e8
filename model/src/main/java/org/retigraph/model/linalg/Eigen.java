package org.retigraph.model.linalg;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Rows;

/** Eigenvalues from the largest down, and their unit vectors as the rows of a matrix. */
public record Eigen(double[] values, DMatrixRMaj vectors) {
  /** The pairs whose value is above {@code share} of the largest. */
  public Eigen above(double share) {
    int count =
        (int) Arrays.stream(values).filter(value -> value > 0 && value > share * values[0]).count();
    return new Eigen(Arrays.copyOf(values, count), Dense.rows(vectors, Rows.all(count)));
  }

  /**
   * The first {@code most} pairs with more than a share of their squared length outside B's rows.
   */
  public Eigen outside(DMatrixRMaj b, double share, int most) {
    double[] outside = Dense.squaredLengths(Dense.outside(vectors, Dense.orthonormalRows(b)));
    int[] kept =
        IntStream.range(0, outside.length).filter(k -> outside[k] > share).limit(most).toArray();
    return new Eigen(Rows.pick(values, kept), Dense.rows(vectors, kept));
  }

  /** A new matrix of the vectors, each multiplied by a function of its value. */
  public DMatrixRMaj scaled(DoubleUnaryOperator factor) {
    return Dense.scaleRows(vectors.copy(), k -> factor.applyAsDouble(values[k]));
  }
}
