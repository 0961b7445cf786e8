package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.split.FrameSet;
import org.retigraph.pipeline.util.Digest;

/**
 * Resamples whole stretches of time. Neighbouring frames succeed and fail together, so resampling
 * single frames would give intervals that are far too narrow.
 */
public final class Bootstrap {
  private static final int RESAMPLES = 2000;
  private static final int MOST_STRETCHES = 400;

  private final FrameSet frameSet;

  /**
   * The showings of a replayed clip succeed and fail together too, so they share their stretches.
   */
  private final int[] frames;

  private final int stretches;
  private final DMatrixRMaj draws;

  public Bootstrap(FrameSet frameSet, long seed) {
    this.frameSet = frameSet;
    frames =
        Arrays.stream(frameSet.frames()).map(frameSet::firstShowing).distinct().sorted().toArray();
    int length = frameSet.stretchLength(frames.length);
    stretches = Math.max(1, Math.min(MOST_STRETCHES, frames.length / length));
    SplittableRandom random = new SplittableRandom(Digest.seed(seed, "bootstrap", 0));
    draws = new DMatrixRMaj(RESAMPLES, stretches);
    for (int resample : Rows.all(RESAMPLES)) {
      random.ints(stretches, 0, stretches).forEach(stretch -> draws.add(resample, stretch, 1));
    }
  }

  int stretches() {
    return stretches;
  }

  int stretchOf(int frame) {
    return (int)
        ((long) Arrays.binarySearch(frames, frameSet.firstShowing(frame))
            * stretches
            / frames.length);
  }

  /** For each resample, how often it holds each stretch. */
  DMatrixRMaj draws() {
    return draws;
  }
}
