package org.retigraph.model.linalg;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Vectors;

/** Small operations on arrays and on the rows of matrices. Matrices may have no rows. */
public final class Dense {
  private Dense() {}

  public static double dot(double[] a, double[] b) {
    // Four sums, because the compiler may not reorder one.
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int i = 0;
    for (; i + 3 < a.length; i += 4) {
      s0 += a[i] * b[i];
      s1 += a[i + 1] * b[i + 1];
      s2 += a[i + 2] * b[i + 2];
      s3 += a[i + 3] * b[i + 3];
    }
    for (; i < a.length; i++) {
      s0 += a[i] * b[i];
    }
    return s0 + s1 + s2 + s3;
  }

  /** Adds {@code factor * source} to the target. */
  public static void addScaled(double[] target, double factor, double[] source) {
    for (int i = 0; i < target.length; i++) {
      target[i] += factor * source[i];
    }
  }

  /** A copy with a mean of 0 and a length of 1, so that products are correlations; or all zeros. */
  public static double[] standardised(double[] values) {
    double mean = Arrays.stream(values).map(value -> value - values[0]).average().orElse(0);
    return unitRows(asRow(Arrays.stream(values).map(value -> value - values[0] - mean).toArray()))
        .data;
  }

  public static double squaredDistance(DMatrixRMaj a, int rowA, DMatrixRMaj b, int rowB) {
    int width = a.numCols;
    double sum = 0;
    for (int k = 0; k < width; k++) {
      double difference = a.data[rowA * width + k] - b.data[rowB * width + k];
      sum += difference * difference;
    }
    return sum;
  }

  /** The sum of the vectors, each multiplied by its weight. */
  public static double[] weightedSum(Vectors vectors, double[] weights) {
    double[] sum = new double[vectors.width()];
    vectors.forEachBlock(
        (block, first) -> {
          for (int i = 0; i < block.numRows; i++) {
            addScaled(sum, weights[first + i], row(block, i));
          }
        });
    return sum;
  }

  public static double[] squaredLengths(DMatrixRMaj matrix) {
    return IntStream.range(0, matrix.numRows)
        .mapToObj(i -> row(matrix, i))
        .mapToDouble(row -> dot(row, row))
        .toArray();
  }

  /** A matrix of one row, which shares the array. */
  public static DMatrixRMaj asRow(double[] values) {
    return DMatrixRMaj.wrap(1, values.length, values);
  }

  /** A copy of one row. */
  public static double[] row(DMatrixRMaj matrix, int row) {
    return Arrays.copyOfRange(matrix.data, row * matrix.numCols, (row + 1) * matrix.numCols);
  }

  public static DMatrixRMaj rows(DMatrixRMaj matrix, int[] rows) {
    return Vectors.of(matrix).read(rows);
  }

  /** Multiplies each row by its own factor, in place, and returns the matrix. */
  public static DMatrixRMaj scaleRows(DMatrixRMaj matrix, IntToDoubleFunction factorOfRow) {
    for (int i = 0; i < matrix.numRows; i++) {
      double factor = factorOfRow.applyAsDouble(i);
      for (int at = i * matrix.numCols; at < (i + 1) * matrix.numCols; at++) {
        matrix.data[at] *= factor;
      }
    }
    return matrix;
  }

  /** Multiplies each column by its own factor, in place, and returns the matrix. */
  public static DMatrixRMaj scaleColumns(DMatrixRMaj matrix, double[] factors) {
    for (int i = 0; i < matrix.numRows; i++) {
      for (int c = 0; c < factors.length; c++) {
        matrix.data[i * factors.length + c] *= factors[c];
      }
    }
    return matrix;
  }

  public static DMatrixRMaj stack(DMatrixRMaj top, DMatrixRMaj bottom) {
    double[] data = Arrays.copyOf(top.data, top.getNumElements() + bottom.getNumElements());
    System.arraycopy(bottom.data, 0, data, top.getNumElements(), bottom.getNumElements());
    return DMatrixRMaj.wrap(top.numRows + bottom.numRows, top.numCols, data);
  }

  /**
   * Orthogonal rows, longest first, with the same B'B; those under {@code share} of it are lost.
   */
  public static DMatrixRMaj orthogonalRows(DMatrixRMaj b, double share) {
    return Blas.times(Blas.eigen(Blas.timesTransposed(b, b)).above(share).vectors(), b);
  }

  /** An orthonormal basis, in rows, of the matrix's rows. */
  public static DMatrixRMaj orthonormalRows(DMatrixRMaj matrix) {
    return unitRows(orthogonalRows(unitRows(matrix.copy()), 1e-10));
  }

  /** Scales each row to length 1, in place; a zero row stays zero. */
  public static DMatrixRMaj unitRows(DMatrixRMaj matrix) {
    double[] squares = squaredLengths(matrix);
    return scaleRows(matrix, i -> squares[i] > 0 ? 1 / Math.sqrt(squares[i]) : 0);
  }

  /** What is left of each row outside the span of an orthonormal basis. */
  public static DMatrixRMaj outside(DMatrixRMaj rows, DMatrixRMaj basis) {
    DMatrixRMaj rest = rows.copy();
    CommonOps_DDRM.subtractEquals(rest, Blas.times(Blas.timesTransposed(rows, basis), basis));
    return rest;
  }

  /** A view of each vector's products with the rows of {@code directions}. */
  public static Vectors project(Vectors vectors, DMatrixRMaj directions) {
    return vectors
        .requireWidth(directions.numCols)
        .map(directions.numRows, block -> Blas.timesTransposed(block, directions));
  }

  /** A view of each vector times the root of its weight, whose scatter is the weighted one. */
  public static Vectors weighted(Vectors vectors, double[] weights) {
    return Vectors.view(
        vectors.count(),
        vectors.width(),
        rows -> scaleRows(vectors.read(rows), i -> Math.sqrt(weights[rows[i]])));
  }

  /** F'F, block by block. */
  public static DMatrixRMaj scatter(Vectors vectors) {
    DMatrixRMaj sum = new DMatrixRMaj(vectors.width(), vectors.width());
    for (int first = 0; first < vectors.count(); first += 1024) {
      DMatrixRMaj block =
          vectors.read(IntStream.range(first, Math.min(vectors.count(), first + 1024)).toArray());
      CommonOps_DDRM.addEquals(sum, Blas.gram(block, true));
    }
    return sum;
  }

  public static DMatrixRMaj gaussian(int rows, int columns, SplittableRandom random) {
    return DMatrixRMaj.wrap(
        rows,
        columns,
        DoubleStream.generate(random::nextGaussian).limit((long) rows * columns).toArray());
  }

  /** Pearson's; NaN if either does not vary. */
  public static double correlation(double[] first, double[] second) {
    double[] a = standardised(first);
    double[] b = standardised(second);
    return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  }
}
