package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;

/** Proposes pairs of frames at which equal stretches of a moving stimulus may end. */
final class Snippets {
  /**
   * The longest snippet has twice this many frames. Two frames identify a checkerboard, but a slow
   * flicker needs hundreds.
   */
  private static final int LONGEST_HALF = 256;

  /** Takes the last frames of two snippets, and half their length. */
  interface Receiver {
    void accept(int first, int second, int half);
  }

  private Snippets() {}

  static void propose(Likeness likeness, Receiver receiver) {
    Sketches sketches = likeness.sketches();
    SplittableRandom random = new SplittableRandom(0);
    int planes = SimilarPairs.PLANES;
    int[] frames = sketches.frames();
    // Indexed (frame, plane): a random projection of the `half` frames that end with each frame.
    float[] projected = new float[Math.multiplyExact(sketches.count(), planes)];
    Dense.project(sketches.vectors(frames), Dense.gaussian(planes, sketches.width(), random))
        .forEachBlock(
            (block, first) -> {
              for (int at = 0; at < block.getNumElements(); at++) {
                projected[frames[first + at / planes] * planes + at % planes] =
                    (float) block.data[at];
              }
            });
    int[] before = sketches.framesBefore();
    for (int half = 1; half <= LONGEST_HALF; half *= 2) {
      if (Integer.numberOfTrailingZeros(half) % 2 == 0) {
        int lag = half;
        int[] moving =
            Arrays.stream(frames)
                .filter(t -> before[t] >= 2 * lag - 1 && !likeness.same(t, t - lag))
                .toArray();
        // The second half less the first has lost whatever background they share.
        int[] codes =
            Arrays.stream(moving)
                .map(
                    t ->
                        SimilarPairs.code(
                            k -> projected[t * planes + k] - projected[(t - lag) * planes + k]))
                .toArray();
        SimilarPairs.propose(moving, codes, (one, other) -> receiver.accept(one, other, lag));
      }
      lengthen(projected, half, random);
    }
  }

  /** Adds to each frame's projection that of the frames before, with its planes shuffled. */
  private static void lengthen(float[] projected, int half, SplittableRandom random) {
    int planes = SimilarPairs.PLANES;
    int[] shuffled = Rows.shuffled(Rows.all(planes), random);
    int[] signs = random.ints(planes, 0, 2).map(bit -> 2 * bit - 1).toArray();
    for (int t = projected.length / planes - 1; t >= half; t--) {
      for (int k = 0; k < planes; k++) {
        projected[t * planes + k] += signs[k] * projected[(t - half) * planes + shuffled[k]];
      }
    }
  }
}
