package org.retigraph.model.linalg;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;

import org.bytedeco.javacpp.DoublePointer;
import org.ejml.data.DMatrixRMaj;

/**
 * A growing matrix X outside the heap, from where each product would copy it. For one thread at a
 * time.
 */
final class DoubleRows implements AutoCloseable {
  private final int width;
  private DoublePointer values;
  private int count;

  DoubleRows(int width) {
    Blas.load();
    this.width = width;
    values = new DoublePointer(64L * width);
  }

  int count() {
    return count;
  }

  void append(DMatrixRMaj rows) {
    long used = (long) count * width;
    if (used + rows.getNumElements() > values.capacity()) {
      try (DoublePointer old = values) {
        values = new DoublePointer(2 * (used + rows.getNumElements()));
        values.put(old);
      }
    }
    values.position(used).put(rows.data, 0, rows.getNumElements()).position(0);
    count += rows.numRows;
  }

  /** A X'. */
  DMatrixRMaj project(DMatrixRMaj a) {
    return product(a, true, count);
  }

  /** A X. */
  DMatrixRMaj combine(DMatrixRMaj a) {
    return product(a, false, width);
  }

  private DMatrixRMaj product(DMatrixRMaj a, boolean flip, int columns) {
    DMatrixRMaj c = new DMatrixRMaj(a.numRows, columns);
    if (a.numRows == 0 || count == 0) {
      return c;
    }
    try (DoublePointer in = new DoublePointer(a.data);
        DoublePointer out = new DoublePointer(c.data)) {
      if (a.numRows == 1) {
        // A product of matrices would first rearrange X, which takes longer than this.
        int flag = flip ? CblasNoTrans : CblasTrans;
        cblas_dgemv(CblasRowMajor, flag, count, width, 1, values, width, in, 1, 0, out, 1);
      } else {
        int flag = flip ? CblasTrans : CblasNoTrans;
        cblas_dgemm(
            CblasRowMajor,
            CblasNoTrans,
            flag,
            a.numRows,
            columns,
            a.numCols,
            1,
            in,
            a.numCols,
            values,
            width,
            0,
            out,
            columns);
      }
      out.get(c.data);
    }
    return c;
  }

  /** Leaves no rows, since reading freed memory would crash the process. */
  @Override
  public void close() {
    count = 0;
    values.close();
  }
}
