package org.retigraph.pipeline.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.OuterProducts;
import org.retigraph.model.linalg.PackedVectors;
import org.retigraph.model.linalg.PrincipalAxes;
import org.retigraph.model.linalg.SymmetricMatrix;
import org.retigraph.model.linalg.SymmetricOperator;
import org.retigraph.model.transform.Scaling;
import org.retigraph.model.transform.Standardise;
import org.retigraph.model.transform.Units;

/**
 * The matrix X of the standardised {@link LaggedResponses} of some frames, which is never formed.
 * Neighbouring rows hold the same counts, so a product with X is one with the counts, for all lags
 * at once, and a sum along diagonals. For one thread.
 */
final class LaggedDesign implements AutoCloseable {
  /** So many rows' counts and products stay in the cache. */
  private static final int BLOCK = 512;

  private final Vectors rows;
  private final Scaling scaling;
  private final int lags;
  private final int cells;

  /** Each column's mean, less what was taken off its cell's counts to keep their precision. */
  private final DMatrixRMaj offsets;

  private final double[] squaredLengths;
  private final List<Block> blocks = new ArrayList<>();

  /**
   * The counts that some consecutive rows of X read.
   *
   * @param sources as (lag, row), the row of the counts
   */
  private record Block(PackedVectors counts, int[][] sources) {}

  LaggedDesign(LaggedResponses responses, int[] frames) {
    Vectors lagged = responses.vectors(frames);
    scaling = new Standardise().fit(lagged, Units.ofRuns(lagged.width()));
    rows = scaling.apply(lagged);
    lags = responses.lags();
    cells = responses.counts().width();
    double[] mean = scaling.mean();
    offsets = new DMatrixRMaj(1, mean.length);
    Arrays.setAll(offsets.data, column -> mean[column] - mean[column % cells]);
    Vectors centred = Moments.centred(responses.counts(), Arrays.copyOf(mean, cells));
    squaredLengths = new double[frames.length];
    rows.forEachBlock(
        (block, first) ->
            System.arraycopy(Dense.squaredLengths(block), 0, squaredLengths, first, block.numRows));
    for (int first = 0; first < frames.length; first += BLOCK) {
      int[] own = Arrays.copyOfRange(frames, first, Math.min(frames.length, first + BLOCK));
      int[][] sources = new int[lags][];
      Arrays.setAll(sources, lag -> responses.sources(own, lag));
      int[] read =
          Arrays.stream(sources).flatMapToInt(Arrays::stream).sorted().distinct().toArray();
      for (int[] ofLag : sources) {
        Arrays.setAll(ofLag, i -> Arrays.binarySearch(read, ofLag[i]));
      }
      blocks.add(new Block(new PackedVectors(centred.select(read)), sources));
    }
  }

  Scaling scaling() {
    return scaling;
  }

  /** The mean eigenvalue of {@link #scatter}. */
  double meanEigenvalue(int[] some) {
    return Arrays.stream(Rows.pick(squaredLengths, some)).sum() / rows.width();
  }

  /** X' X over some ascending rows. */
  SymmetricOperator scatter(int[] some) {
    return new SymmetricOperator() {
      @Override
      public int size() {
        return rows.width();
      }

      @Override
      public DMatrixRMaj apply(DMatrixRMaj weights) {
        return combine(project(weights, some), some);
      }

      @Override
      public DMatrixRMaj whole() {
        SymmetricMatrix sum = SymmetricMatrix.zero(size());
        OuterProducts.add(rows.select(some), 1, sum);
        return sum.toMatrix();
      }

      /** With fewer rows than columns, X X' is the smaller matrix. */
      @Override
      public Eigen largest(int count) {
        return some.length < size()
            ? PrincipalAxes.ofScatter(rows.select(some), count)
            : SymmetricOperator.super.largest(count);
      }
    };
  }

  /** X B', over some ascending rows. */
  DMatrixRMaj project(DMatrixRMaj b, int[] some) {
    int rank = b.numRows;
    if (rank > cells) {
      // A row of X then has fewer values to gather than the diagonals have to add up.
      return Dense.project(rows.select(some), b).toMatrix();
    }
    DMatrixRMaj weights = Dense.scaleColumns(b.copy(), scaling.factors());
    double[] excess = Blas.timesTransposed(offsets, weights).data;
    DMatrixRMaj byLag = DMatrixRMaj.wrap(rank * lags, cells, weights.data);
    DMatrixRMaj z = new DMatrixRMaj(some.length, rank);
    for (int i = 0; i < some.length; ) {
      int number = some[i] / BLOCK;
      Block block = blocks.get(number);
      double[] products = block.counts().project(byLag).data;
      for (; i < some.length && some[i] / BLOCK == number; i++) {
        for (int k = 0; k < rank; k++) {
          double sum = -excess[k];
          for (int lag = 0; lag < lags; lag++) {
            sum += products[(block.sources()[lag][some[i] % BLOCK] * rank + k) * lags + lag];
          }
          z.data[i * rank + k] = sum;
        }
      }
    }
    return z;
  }

  /** Y' X, where Y has a row for each of some ascending rows of X. */
  DMatrixRMaj combine(DMatrixRMaj y, int[] some) {
    int rank = y.numCols;
    DMatrixRMaj sums = Blas.transposedTimes(CommonOps_DDRM.sumCols(y, null), offsets);
    CommonOps_DDRM.changeSign(sums);
    for (int i = 0; i < some.length; ) {
      int number = some[i] / BLOCK;
      Block block = blocks.get(number);
      DMatrixRMaj spread = new DMatrixRMaj(block.counts().count(), rank * lags);
      for (; i < some.length && some[i] / BLOCK == number; i++) {
        for (int k = 0; k < rank; k++) {
          double value = y.data[i * rank + k];
          for (int lag = 0; lag < lags; lag++) {
            spread.data[(block.sources()[lag][some[i] % BLOCK] * rank + k) * lags + lag] += value;
          }
        }
      }
      Dense.addScaled(sums.data, 1, block.counts().combine(spread).data);
    }
    return Dense.scaleColumns(sums, scaling.factors());
  }

  @Override
  public void close() {
    blocks.forEach(block -> block.counts().close());
  }
}
