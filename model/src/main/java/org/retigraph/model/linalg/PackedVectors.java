package org.retigraph.model.linalg;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.ScratchFile;
import org.retigraph.model.data.StoredVectors;
import org.retigraph.model.data.Vectors;

/**
 * Centred vectors F for a solver that multiplies by them hundreds of times. Those products are
 * limited by memory traffic, so OpenBLAS reads single-precision values X outside the heap. For one
 * thread at a time.
 *
 * <p>A small table is copied. A large one is read where it is stored, and F is never formed: its
 * centring, scaling and rotation are applied to the small factor of each product instead. Only
 * large vectors that are stored nowhere, such as a nonlinear transform's, go to a temporary file.
 */
public final class PackedVectors implements AutoCloseable {
  /** 32 MB. */
  private static final int MOST_COPIED_VALUES = 8 << 20;

  /** Uncentred values lose precision in proportion to their mean, in standard deviations. */
  private static final double LARGEST_MEAN = 30;

  /** Rows that are scattered more than this cost more in calls than a copy would. */
  private static final int SHORTEST_MEAN_RUN = 16;

  private final FloatRows x;

  /** A row of F is {@code (row of X * factors - offsets) * axes'}; empty if F is X. */
  private final Optional<Pending> pending;

  /**
   * The axes are packed too, since passing them to OpenBLAS from the heap copies them each time.
   */
  private record Pending(StoredVectors unrotated, Optional<FloatRows> axes) {
    static Pending of(StoredVectors unrotated, Optional<DMatrixRMaj> axes) {
      return new Pending(
          unrotated, axes.map(rows -> FloatRows.copyOf(Vectors.of(rows), Optional.empty())));
    }

    /** Weights on F's columns, as weights on the columns before their rotation. */
    DMatrixRMaj unrotate(DMatrixRMaj weights) {
      return axes.map(own -> own.combine(CommonOps_DDRM.transpose(weights, null)))
          .orElseGet(weights::copy);
    }

    DMatrixRMaj rotate(DMatrixRMaj rows) {
      return axes.map(own -> CommonOps_DDRM.transpose(own.project(rows), null)).orElse(rows);
    }
  }

  public PackedVectors(Vectors centred) {
    this(centred, Optional.empty(), MOST_COPIED_VALUES);
  }

  /** The vectors' products with the rows of a square matrix. */
  PackedVectors(Vectors centred, DMatrixRMaj axes) {
    this(centred, Optional.of(axes), MOST_COPIED_VALUES);
  }

  PackedVectors(Vectors centred, Optional<DMatrixRMaj> axes, int mostCopied) {
    if ((long) centred.count() * centred.width() <= mostCopied) {
      x = FloatRows.copyOf(centred, axes);
      pending = Optional.empty();
    } else if (centred instanceof StoredVectors stored && usableInPlace(stored)) {
      x = FloatRows.inPlace(stored, () -> {});
      pending = Optional.of(Pending.of(stored, axes));
    } else {
      ScratchFile file = new ScratchFile();
      StoredVectors written = write(centred, file);
      x = FloatRows.inPlace(written, file::discard);
      pending = Optional.of(Pending.of(written, axes));
    }
  }

  private static boolean usableInPlace(StoredVectors stored) {
    double[] offsets = stored.offsets();
    double variance =
        Moments.of(stored.select(Rows.thinned(Rows.all(stored.count()), 256))).totalVariance();
    // Stored values of an extreme size would overflow, or vanish, in a product.
    boolean moderate =
        Arrays.stream(stored.factors())
            .allMatch(factor -> factor == 0 || Math.abs(Math.log10(Math.abs(factor))) < 12);
    return moderate
        && Dense.dot(offsets, offsets) <= LARGEST_MEAN * LARGEST_MEAN * variance
        && stored.runs().count() * SHORTEST_MEAN_RUN <= stored.count();
  }

  private static StoredVectors write(Vectors vectors, ScratchFile file) {
    List<StoredVectors.Block> blocks = new ArrayList<>();
    try {
      vectors.forEachBlock(
          (block, first) ->
              blocks.add(
                  new StoredVectors.Block(
                      first, file.append(FloatBuffer.wrap(FloatRows.narrow(block))))));
    } catch (RuntimeException e) {
      file.discard();
      throw e;
    }
    return StoredVectors.of(vectors.count(), vectors.width(), blocks);
  }

  public int count() {
    return x.count();
  }

  public int width() {
    return x.width();
  }

  /** Each column's mean square. */
  public double[] variances() {
    double[] sums = new double[width()];
    if (pending.flatMap(Pending::axes).isPresent()) {
      StoredVectors centred = pending.get().unrotated();
      float[] mean = new float[width()];
      double[] factors = centred.factors();
      double[] offsets = centred.offsets();
      for (int c = 0; c < mean.length; c++) {
        mean[c] = factors[c] == 0 ? 0 : (float) (offsets[c] / factors[c]);
      }
      DMatrixRMaj scatter =
          bothSides(
              x.combineRows(
                  (row, node) -> {
                    x.read(node, row);
                    for (int c = 0; c < row.length; c++) {
                      row[c] -= mean[c];
                    }
                  }));
      Arrays.setAll(sums, c -> Math.max(0, scatter.get(c, c)));
    } else {
      pending
          .<Vectors>map(Pending::unrotated)
          .orElseGet(x::asVectors)
          .forEachBlock(
              (block, first) -> {
                for (int at = 0; at < block.getNumElements(); at++) {
                  sums[at % sums.length] += block.data[at] * block.data[at];
                }
              });
    }
    return Arrays.stream(sums).map(sum -> sum / count()).toArray();
  }

  /** F B': each vector's products with the rows of B. */
  public DMatrixRMaj project(DMatrixRMaj b) {
    if (pending.isEmpty() || b.numRows == 0) {
      return x.project(b);
    }
    StoredVectors stored = pending.get().unrotated();
    DMatrixRMaj weights = pending.get().unrotate(b);
    double[] excess = Blas.timesTransposed(Dense.asRow(stored.offsets()), weights).data;
    DMatrixRMaj z = x.project(Dense.scaleColumns(weights, stored.factors()));
    for (int i = 0; i < z.numRows; i++) {
      for (int k = 0; k < excess.length; k++) {
        z.data[i * excess.length + k] -= excess[k];
      }
    }
    return z;
  }

  /** Y' F: for each column of Y, the sum of the vectors with those weights. */
  public DMatrixRMaj combine(DMatrixRMaj y) {
    DMatrixRMaj sums = x.combine(y);
    if (pending.isEmpty() || y.numCols == 0) {
      return sums;
    }
    StoredVectors stored = pending.get().unrotated();
    Dense.scaleColumns(sums, stored.factors());
    DMatrixRMaj totals = new DMatrixRMaj(1, y.numCols);
    for (int i = 0; i < y.numRows; i++) {
      for (int k = 0; k < y.numCols; k++) {
        totals.data[k] += y.data[i * y.numCols + k];
      }
    }
    CommonOps_DDRM.subtractEquals(
        sums, Blas.transposedTimes(totals, Dense.asRow(stored.offsets())));
    return pending.get().rotate(sums);
  }

  /**
   * F' L F: the sum over edges of {@code weight (f_i - f_j)(f_i - f_j)'}. L F is made node by node,
   * so that one product gives all of it.
   */
  public DMatrixRMaj scatter(Edges edges, double[] weights) {
    int[][] incident = edges.incident(count());
    float[] own = new float[width()];
    float[] other = new float[width()];
    return bothSides(
        x.combineRows(
            (sum, node) -> {
              x.read(node, own);
              for (int e : incident[node]) {
                x.read(edges.from()[e] + edges.to()[e] - node, other);
                addDifference(sum, (float) weights[e], own, other);
              }
            }));
  }

  private static void addDifference(float[] sum, float weight, float[] own, float[] other) {
    for (int c = 0; c < sum.length; c++) {
      sum[c] += weight * (own[c] - other[c]);
    }
  }

  /** Turns X' A X into F' A F, for an A whose rows and columns sum to 0 so that offsets cancel. */
  private DMatrixRMaj bothSides(DMatrixRMaj ofStored) {
    if (pending.isEmpty()) {
      return ofStored;
    }
    double[] factors = pending.get().unrotated().factors();
    Dense.scaleRows(Dense.scaleColumns(ofStored, factors), c -> factors[c]);
    // In double precision, since the proved bound rests on it.
    return pending
        .get()
        .axes()
        .map(axes -> axes.asVectors().toMatrix())
        .map(axes -> Blas.times(axes, Blas.timesTransposed(ofStored, axes)))
        .orElse(ofStored);
  }

  @Override
  public void close() {
    x.close();
    pending.flatMap(Pending::axes).ifPresent(FloatRows::close);
  }
}
