package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Estimates how many frames ready-made vectors saw, from how long they keep resembling each other.
 */
public final class FeatureWindow {
  /** In frames. Anything slower is a drift, which no gap would cure and the clock knows. */
  private static final int LONGEST_LAG = 2048;

  private static final int SAMPLE = 2000;

  /** Vectors that part by less than this factor over time have no memory to speak of. */
  private static final double LEAST_GROWTH = 1.25;

  private FeatureWindow() {}

  /**
   * Twice the lag at which their autocorrelation has halved, which is exact for a moving average.
   * It is at most an eighth of the frames, so that most are left to train on.
   */
  public static int of(Sketches sketches) {
    int longest = Math.min(LONGEST_LAG, sketches.frames().length / 4);
    int[] before = sketches.framesBefore();
    int[] sample = sketches.sample(SAMPLE);
    IntToDoubleFunction distanceAt =
        lag ->
            Arrays.stream(sample)
                .filter(t -> before[t] >= lag)
                .mapToDouble(t -> sketches.distance(t, t - lag))
                .average()
                .orElse(sketches.typical());
    double near = distanceAt.applyAsDouble(1);
    double far =
        Math.min(
            sketches.typical(),
            IntStream.rangeClosed(4, 8)
                .map(eighths -> longest * eighths / 8)
                .mapToDouble(distanceAt)
                .average()
                .orElseThrow());
    return far < LEAST_GROWTH * near
        ? 1
        : IntStream.range(1, longest / 2)
            .filter(lag -> distanceAt.applyAsDouble(lag) >= (near + far) / 2)
            .map(lag -> Math.min(2 * lag, longest / 2))
            .findFirst()
            .orElse(1);
  }
}
