package org.retigraph.model.rate.fit;

/** The three rate models, each of which adds one thing to the one before. */
enum Kind {
  /** One linear filter for each cell, and a softplus. */
  GLM,
  /** Shared, rectified filters or hidden layers before the softplus. */
  CNN,
  /** The anchor graph in place of the softplus. */
  ANCHOR
}
