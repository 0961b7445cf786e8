package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Proposes pairs of vectors that may be alike, without trying all pairs. Vectors are sorted by the
 * sides of some random planes that they lie on, and neighbours in that order are proposed (Charikar
 * 2002). Copies soon meet in one order or another.
 */
final class SimilarPairs {
  static final int PLANES = Integer.SIZE;

  private static final int ORDERS = 4;

  /** Takes two items' numbers. */
  interface Receiver {
    void accept(int first, int second);
  }

  private SimilarPairs() {}

  /** Bit k says whether element k of a vector's random projection is positive. */
  static int code(IntToDoubleFunction projection) {
    int code = 0;
    for (int k = 0; k < PLANES; k++) {
      code |= projection.applyAsDouble(k) > 0 ? 1 << k : 0;
    }
    return code;
  }

  /** Equal codes stay in the order of their items, so an item meets its last copy before it. */
  static void propose(int[] items, int[] codes, Receiver receiver) {
    long[] sorted = new long[items.length];
    for (int order = 0; order < ORDERS; order++) {
      int turn = order * PLANES / ORDERS;
      Arrays.setAll(
          sorted, i -> (long) Integer.rotateLeft(codes[i], turn) << Integer.SIZE | items[i]);
      Arrays.sort(sorted);
      for (int i = 1; i < sorted.length; i++) {
        // Equal codes are neighbours in every order.
        if (order == 0 || (sorted[i - 1] ^ sorted[i]) >>> Integer.SIZE != 0) {
          receiver.accept((int) sorted[i - 1], (int) sorted[i]);
        }
      }
    }
  }
}
