package org.retigraph.model.linalg;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssyrk;

import org.bytedeco.javacpp.FloatPointer;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Vectors;

/**
 * F'F, the sum of some vectors' outer products. A large sum is made in single precision, at twice
 * the speed. Each entry is then right to about 1e-7 of the root of its two diagonal entries, which
 * is the precision in which features are stored.
 */
public final class OuterProducts {
  /** A sum of fewer multiplications takes a millisecond even in double precision. */
  private static final long LEAST_IN_SINGLE_PRECISION = 1 << 25;

  /** The sum moves to double precision after this many rows, so that its error stops growing. */
  private static final int ROWS_IN_SINGLE_PRECISION = 4096;

  private OuterProducts() {}

  /**
   * Adds them to a sum, reading each vector once and in order.
   *
   * @param unit the size of a typical value, so that none leaves the range of single precision
   */
  public static void add(Vectors vectors, double unit, SymmetricMatrix sum) {
    int width = vectors.width();
    if ((long) vectors.count() * sum.lower().length < LEAST_IN_SINGLE_PRECISION) {
      double[] square = Dense.scatter(vectors).data;
      for (int i = 0; i < width; i++) {
        int first = SymmetricMatrix.start(i);
        for (int j = 0; j <= i; j++) {
          sum.lower()[first + j] += square[i * width + j];
        }
      }
      return;
    }
    Blas.load();
    int[] held = {0};
    try (FloatPointer partial = new FloatPointer((long) width * width)) {
      vectors.forEachBlock(
          (block, first) -> {
            addBlock(block, 1 / unit, held[0] == 0 ? 0 : 1, partial);
            held[0] += block.numRows;
            if (held[0] >= ROWS_IN_SINGLE_PRECISION || first + block.numRows == vectors.count()) {
              widen(partial, unit * unit, sum);
              held[0] = 0;
            }
          });
    }
  }

  private static void addBlock(DMatrixRMaj block, double factor, float keep, FloatPointer partial) {
    int width = block.numCols;
    float[] row = new float[width];
    try (FloatPointer rows = new FloatPointer((long) block.getNumElements())) {
      for (int i = 0; i < block.numRows; i++) {
        FloatRows.narrow(block.data, i * width, factor, row, width);
        rows.position((long) i * width).put(row);
      }
      cblas_ssyrk(
          CblasRowMajor,
          CblasLower,
          CblasTrans,
          width,
          block.numRows,
          1,
          rows.position(0),
          width,
          keep,
          partial.position(0),
          width);
    }
  }

  private static void widen(FloatPointer partial, double factor, SymmetricMatrix sum) {
    float[] row = new float[sum.size()];
    double[] lower = sum.lower();
    for (int i = 0; i < row.length; i++) {
      partial.position((long) i * row.length).get(row, 0, i + 1);
      int first = SymmetricMatrix.start(i);
      for (int j = 0; j <= i; j++) {
        lower[first + j] += factor * row[j];
      }
    }
  }
}
