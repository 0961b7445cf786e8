package org.retigraph.pipeline.protocol;

import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/**
 * Finds that a movie shows one clip over and over, as when a whole session is exported. Blocks of
 * time would then be scored on frames that were trained on.
 */
public final class Replay {
  /** Lossy video never repeats exactly; this mismatch is a correlation of 0.9. */
  private static final double MOST_MISMATCH = 0.1;

  /** A movie that merely changes slowly is not replayed: it must first get this far from itself. */
  private static final double MOVED_ON = 0.5;

  private static final int DIRECTIONS = 8;
  private static final int PROBES = 64;

  /** Each frame along a few random directions, which keep distances well enough. */
  private final DMatrixRMaj sketch;

  private final double variance;

  private Replay(Vectors vectors) {
    sketch =
        Dense.project(vectors, Dense.gaussian(DIRECTIONS, vectors.width(), new SplittableRandom(0)))
            .toMatrix();
    variance = Moments.of(Vectors.of(sketch)).totalVariance();
  }

  /** The clip's length in frames, if a third or more of some consecutive frames show it again. */
  public static OptionalInt period(Vectors frames) {
    return new Replay(frames).search();
  }

  private OptionalInt search() {
    int longest = 2 * sketch.numRows / 3;
    int lag = 1;
    while (lag <= longest && !(mismatch(lag, PROBES) > MOVED_ON)) {
      lag++;
    }
    for (; lag <= longest; lag++) {
      if (mismatch(lag, PROBES) < 2 * MOST_MISMATCH
          && mismatch(lag, sketch.numRows) < MOST_MISMATCH) {
        while (lag < longest && mismatch(lag + 1, sketch.numRows) < mismatch(lag, sketch.numRows)) {
          lag++;
        }
        return OptionalInt.of(lag);
      }
    }
    return OptionalInt.empty();
  }

  /** Over evenly spread pairs of frames {@code lag} apart: 0 if they are equal, 1 if unrelated. */
  private double mismatch(int lag, int mostPairs) {
    int room = sketch.numRows - lag;
    int pairs = Math.min(mostPairs, room);
    double sum = 0;
    for (int k = 0; k < pairs; k++) {
      int frame = (int) ((long) k * room / pairs);
      sum += Dense.squaredDistance(sketch, frame, sketch, frame + lag);
    }
    return sum / (2 * variance * pairs);
  }
}
