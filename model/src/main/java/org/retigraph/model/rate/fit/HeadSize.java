package org.retigraph.model.rate.fit;

import org.retigraph.model.rate.network.AnchorGraph;
import org.retigraph.model.rate.network.Network;

/** The rows of each cell's B, and the number of its anchors. */
record HeadSize(int rank, int anchors) {
  /** The size for one kind of model: a softplus takes one row, and has no anchors. */
  static HeadSize of(Kind kind, int rank, int anchors) {
    return kind == Kind.ANCHOR ? new HeadSize(rank, anchors) : new HeadSize(1, 0);
  }

  static HeadSize of(Network network) {
    return new HeadSize(
        network.core().rank(),
        network.head() instanceof AnchorGraph graph ? graph.logRates().values()[0].length : 0);
  }
}
