package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/** Short stretches of a movie, and where each occurs again. */
final class Snippets {
  /** Enough that not even one flickering bit recurs by chance. */
  private static final int SAMPLES = 32;

  /** Frames between samples. */
  private static final int STRIDE = 3;

  private static final int PROBES = 64;
  private static final int DIRECTIONS = 8;

  /** Mismatches, where unrelated frames have 1 or more. Lossy video never repeats exactly. */
  private static final double SAME = 0.1;

  private static final double MOVED_ON = 0.5;

  /** A snippet that varies less than this share of the usual is a blank screen. */
  private static final double STILL = 0.05;

  /** Each frame along a few random directions, which keep distances well enough. */
  private final DMatrixRMaj sketch;

  private final int starts;

  Snippets(Vectors frames) {
    sketch =
        Dense.project(frames, Dense.gaussian(DIRECTIONS, frames.width(), new SplittableRandom(0)))
            .toMatrix();
    starts = frames.count() - (SAMPLES - 1) * STRIDE;
  }

  /**
   * For some snippets in which something moves, the distances in frames to their other showings.
   */
  List<int[]> recurrences() {
    int[] candidates = IntStream.iterate(0, start -> start < starts, start -> start + 8).toArray();
    double least =
        STILL * Arrays.stream(candidates).mapToDouble(this::variation).average().orElse(0);
    int[] moving = Arrays.stream(candidates).filter(start -> variation(start) > least).toArray();
    return Arrays.stream(Rows.thinned(moving, PROBES))
        .mapToObj(start -> IntStream.concat(matches(start, 1), matches(start, -1)).toArray())
        .toList();
  }

  /** The squared distance between a snippet and its own frames in another order. */
  private double variation(int start) {
    int[] samples = IntStream.range(0, SAMPLES).map(k -> start + k * STRIDE).toArray();
    return 2 * SAMPLES * Moments.of(Vectors.of(sketch).select(samples)).totalVariance();
  }

  /** Walks away from a snippet, and gives the best place of each later stretch that matches it. */
  private IntStream matches(int start, int step) {
    double unit = variation(start);
    IntStream.Builder found = IntStream.builder();
    // The walk begins inside the snippet's match with itself, which nothing betters.
    double least = 0;
    int best = start;
    for (int at = start + step; at >= 0 && at < starts; at += step) {
      boolean inside = least < SAME;
      double mismatch = distance(start, at, unit * (inside ? MOVED_ON : SAME)) / unit;
      if (mismatch < Math.min(least, SAME)) {
        least = mismatch;
        best = at;
      } else if (inside && mismatch > MOVED_ON) {
        found.add(Math.abs(best - start));
        least = SAME;
        best = start;
      }
    }
    found.add(Math.abs(best - start));
    return found.build().filter(distance -> distance > 0);
  }

  /** The squared distance between two snippets, or anything above {@code enough} if it is more. */
  private double distance(int first, int second, double enough) {
    double sum = 0;
    for (int k = 0; k < SAMPLES && sum <= enough; k++) {
      sum += Dense.squaredDistance(sketch, first + k * STRIDE, sketch, second + k * STRIDE);
    }
    return sum;
  }
}
