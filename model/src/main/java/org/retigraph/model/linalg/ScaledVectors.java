package org.retigraph.model.linalg;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/** F: packed vectors with each column multiplied by its scale, which costs no copy. */
public record ScaledVectors(PackedVectors packed, double[] scales) {
  /** 24 MB. */
  private static final int VALUES_IN_BATCH = 3 << 20;

  /** With fewer rows, a product would spend its time on reading F. */
  private static final int LEAST_BATCH = 32;

  public int width() {
    return scales.length;
  }

  /** Rows of weights on F, as they act on the packed vectors themselves. */
  public DMatrixRMaj onPacked(DMatrixRMaj b) {
    return Dense.scaleColumns(b.copy(), scales);
  }

  /**
   * B in batches of rows, so that F B' need never be whole. A metric of high rank would otherwise
   * make that as large as F itself.
   */
  public List<DMatrixRMaj> batches(DMatrixRMaj b) {
    int size = Math.max(LEAST_BATCH, VALUES_IN_BATCH / packed.count());
    return IntStream.iterate(0, first -> first < Math.max(1, b.numRows), first -> first + size)
        .mapToObj(first -> IntStream.range(first, Math.min(b.numRows, first + size)).toArray())
        .map(rows -> Dense.rows(b, rows))
        .toList();
  }

  /** F B'. */
  public DMatrixRMaj project(DMatrixRMaj b) {
    return packed.project(onPacked(b));
  }

  /** Y' F. */
  public DMatrixRMaj combine(DMatrixRMaj y) {
    return Dense.scaleColumns(packed.combine(y), scales);
  }
}
