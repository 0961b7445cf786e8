package org.retigraph.pipeline.stage.split.replay;

import java.util.SplittableRandom;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/** Finds single pictures that occur more than once. */
final class Copies {
  /**
   * Each round draws new planes. One picture has only one chance in each order, so many are made.
   */
  private static final int ROUNDS = 6;

  private static final int ORDERS = 4;

  private static final int SAMPLE = 512;

  private Copies() {}

  /** Joins those of some frames that show one picture. */
  static Sources among(int[] frames, Sketches sketches) {
    Sources sources = new Sources(sketches.count());
    if (frames.length < 2) {
      return sources;
    }
    double tolerance = tolerance(frames, sketches);
    Vectors vectors = sketches.vectors(frames);
    Vectors centred = Moments.centred(vectors, Moments.of(vectors).mean());
    SplittableRandom random = new SplittableRandom(0);
    int[] codes = new int[frames.length];
    for (int round = 0; round < ROUNDS; round++) {
      Dense.project(centred, Dense.gaussian(SimilarPairs.PLANES, sketches.width(), random))
          .forEachBlock(
              (block, first) -> {
                for (int row : Rows.all(block.numRows)) {
                  codes[first + row] = SimilarPairs.code(k -> block.unsafe_get(row, k));
                }
              });
      SimilarPairs.propose(
          frames,
          codes,
          ORDERS,
          (one, other) -> {
            // Comparing first showings keeps a chain of similar pictures from becoming one.
            if (sketches.distance(sources.of(one), sources.of(other), tolerance) <= tolerance
                || (sketches.distance(one, other, tolerance / 4) <= tolerance / 4
                    && sketches.distance(sources.of(one), sources.of(other)) <= 4 * tolerance)) {
              sources.join(one, other);
            }
          });
    }
    return sources;
  }

  /**
   * Where pictures vary in few ways, some come close by chance, so the tolerance shrinks. But then
   * even more come fairly close. If those are missing, the pictures are a few that are often shown.
   */
  private static double tolerance(int[] frames, Sketches sketches) {
    double same = sketches.samePicture();
    int[] sample = Rows.sample(frames, Math.min(SAMPLE, frames.length), new SplittableRandom(0));
    int close = 0;
    int fairlyClose = 0;
    for (int i = 0; i < sample.length; i++) {
      for (int j = 0; j < i; j++) {
        double distance = sketches.distance(sample[i], sample[j], 4 * same);
        close += distance <= same ? 1 : 0;
        fairlyClose += distance > same && distance <= 4 * same ? 1 : 0;
      }
    }
    return close > 2 * fairlyClose + 1 ? same : Math.min(same, sketches.beyondChance(frames));
  }
}
