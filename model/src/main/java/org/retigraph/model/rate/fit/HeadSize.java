package org.retigraph.model.rate.fit;

/** The rows of each cell's B, and the number of its anchors. */
record HeadSize(int rank, int anchors) {
  /** The size for one kind of model: a softplus takes one row, and has no anchors. */
  static HeadSize of(Kind kind, int rank, int anchors) {
    return kind == Kind.ANCHOR ? new HeadSize(rank, anchors) : new HeadSize(1, 0);
  }
}
