package org.retigraph.model.linalg;

import org.ejml.data.DMatrixRMaj;

/** A symmetric matrix H whose products cost far less than the whole of it. */
public interface SymmetricOperator {
  int size();

  /** X H, for vectors in the rows of X. */
  DMatrixRMaj apply(DMatrixRMaj rows);

  /** H itself. */
  DMatrixRMaj whole();

  /** The largest eigenpairs, from the whole matrix. */
  default Eigen largest(int count) {
    return Blas.largest(whole(), count);
  }

  /**
   * Estimates of the largest eigenpairs, by block Lanczos with {@code depth} products from the rows
   * of {@code start}. Each value is at most the true one.
   */
  default Eigen estimateLargest(int count, DMatrixRMaj start, int depth) {
    if (size() <= start.numRows * depth) {
      return largest(count);
    }
    try (Lanczos lanczos = new Lanczos(this, start)) {
      int steps = 0;
      while (steps < depth && lanczos.step()) {
        steps++;
      }
      return lanczos.expand(lanczos.largest(count));
    }
  }
}
