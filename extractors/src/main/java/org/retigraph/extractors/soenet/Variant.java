package org.retigraph.extractors.soenet;

/** The points in which the layers of the local preset differ from the published ones. */
enum Variant {
  PUBLISHED,
  LOCAL;

  /** Frames on each side of the one that the local filters describe. */
  static final int LOCAL_REACH = 2;

  /**
   * About the total energy at a still edge whose height is a quarter of the input's range of 0 to
   * 1. On mid grey that is a contrast of 25 %, near which visual neurons are half saturated.
   */
  private static final double HALF_SATURATION = 50;

  /** The local filters are half as long in time, so that they lag by 2 frames and not by 6. */
  Taps inTime(int order) {
    return this == LOCAL ? Taps.derivative(order, 1, LOCAL_REACH) : Taps.derivative(order);
  }

  /** Zeros beyond the frame make a false edge, which would rule the places along the border. */
  boolean repeatsBorders() {
    return this == LOCAL;
  }

  /**
   * What is added to a pixel's total energy before dividing by it. The frame's mean would make each
   * place depend on all the others, and would hide the frame's contrast.
   */
  double semisaturation(double frameMean) {
    return this == LOCAL ? HALF_SATURATION : frameMean;
  }
}
