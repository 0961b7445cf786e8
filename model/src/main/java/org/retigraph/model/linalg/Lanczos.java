package org.retigraph.model.linalg;

import java.util.ArrayList;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Block Lanczos with full reorthogonalisation: an orthonormal basis Q of some rows X and of X H, X
 * H^2 and so on, and the small matrix Q H Q'. For one thread.
 */
public final class Lanczos implements AutoCloseable {
  /** A unit vector with less than this squared length outside the basis is rounding error. */
  private static final double LEAST_NEW = 1e-6;

  private final SymmetricOperator operator;
  private final DMatrixRMaj start;
  private final DoubleRows basis;

  /** Each block's rows of Q H Q', up to its own columns. */
  private final List<DMatrixRMaj> blocks = new ArrayList<>();

  /** What the basis lacks of the last block's product with H. */
  private DMatrixRMaj rest;

  private @Nullable Eigen exact;

  public Lanczos(SymmetricOperator operator, DMatrixRMaj start) {
    this.operator = operator;
    this.start = start;
    basis = new DoubleRows(operator.size());
    rest = start;
  }

  /** All of H's eigenpairs, found once from the whole matrix. */
  Eigen exact() {
    if (exact == null) {
      exact = operator.largest(operator.size());
    }
    return exact;
  }

  DMatrixRMaj start() {
    return start;
  }

  int count() {
    return basis.count();
  }

  /** Adds a block by one product with H; false if H leads nowhere new. */
  boolean step() {
    // Once more, because what was left the first time may be mostly rounding error.
    DMatrixRMaj fresh = Dense.orthonormalRows(rest);
    CommonOps_DDRM.subtractEquals(fresh, basis.combine(basis.project(fresh)));
    Eigen gram = Blas.eigen(Blas.gram(fresh, false));
    if (gram.values().length == 0 || gram.values()[0] <= LEAST_NEW) {
      return false;
    }
    DMatrixRMaj block =
        Blas.times(
            gram.above(LEAST_NEW / gram.values()[0]).scaled(value -> 1 / Math.sqrt(value)), fresh);
    basis.append(block);
    DMatrixRMaj image = operator.apply(block);
    DMatrixRMaj inside = basis.project(image);
    blocks.add(inside);
    rest = CommonOps_DDRM.subtract(image, basis.combine(inside), null);
    return true;
  }

  /** The largest eigenpairs of Q H Q'. Each value is at most the true one of H. */
  Eigen largest(int most) {
    DMatrixRMaj small = new DMatrixRMaj(count(), count());
    for (DMatrixRMaj block : blocks) {
      int first = block.numCols - block.numRows;
      CommonOps_DDRM.insert(block, small, first, 0);
      CommonOps_DDRM.insert(CommonOps_DDRM.transpose(block, null), small, 0, first);
    }
    return Blas.largest(small, most);
  }

  /** Rows as weights on the basis. */
  DMatrixRMaj reduce(DMatrixRMaj rows) {
    return basis.project(rows);
  }

  /** Vectors that are given as weights on the basis, in full. */
  Eigen expand(Eigen small) {
    return new Eigen(small.values(), basis.combine(small.vectors()));
  }

  /** For weights W on the basis, the sum of squares of what lies outside it of W Q H. */
  double residual(DMatrixRMaj weights) {
    DMatrixRMaj last =
        CommonOps_DDRM.extract(weights, 0, weights.numRows, count() - rest.numRows, count());
    double[] outside = Blas.times(last, rest).data;
    return Dense.dot(outside, outside);
  }

  @Override
  public void close() {
    basis.close();
  }
}
