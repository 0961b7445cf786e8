package org.retigraph.model.linalg;

import org.ejml.data.DMatrixRMaj;

/** F: packed vectors with each column multiplied by its scale, which costs no copy. */
public record ScaledVectors(PackedVectors packed, double[] scales) {
  public int width() {
    return scales.length;
  }

  /** Rows of weights on F, as they act on the packed vectors themselves. */
  public DMatrixRMaj onPacked(DMatrixRMaj b) {
    return Dense.scaleColumns(b.copy(), scales);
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
