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
    DMatrixRMaj basis = new DMatrixRMaj(0, size());
    DMatrixRMaj images = basis;
    DMatrixRMaj block = Dense.orthonormalRows(start);
    for (int step = 0; step < depth && block.numRows > 0; step++) {
      DMatrixRMaj image = apply(block);
      basis = Dense.stack(basis, block);
      images = Dense.stack(images, image);
      // Twice, because what is left after the first time may be mostly rounding error.
      block =
          Dense.orthonormalRows(
              Dense.outside(Dense.orthonormalRows(Dense.outside(image, basis)), basis));
    }
    Eigen ritz = Blas.largest(Blas.timesTransposed(images, basis), count);
    return new Eigen(ritz.values(), Blas.times(ritz.vectors(), basis));
  }
}
