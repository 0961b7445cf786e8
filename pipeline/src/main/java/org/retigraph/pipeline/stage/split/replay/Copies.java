package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/**
 * The single pictures that occur more than once among some frames.
 *
 * @param nearMisses the frames that just miss being a copy of another
 */
record Copies(int[] frames, Sources sources, BitSet nearMisses) {
  /** Each round draws new planes. A picture has only one chance in each, so many are made. */
  private static final int ROUNDS = 6;

  /** As a share of the contrast: a frame of 9 or more binary checks, with one check changed. */
  private static final double NEAR = 0.24;

  /** Chance gives a near miss for each check that could change, and so many more than copies. */
  private static final double CHANCE_MISSES = 4;

  /** Takes for each frame its contrast, and the share of that by which a copy may differ. */
  static Copies among(
      int[] frames,
      Sketches sketches,
      IntToDoubleFunction contrasts,
      IntToDoubleFunction tolerances) {
    Copies copies = new Copies(frames, new Sources(sketches.count()), new BitSet());
    if (frames.length < 2) {
      return copies;
    }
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
          (one, other) ->
              copies.compare(
                  one,
                  other,
                  sketches,
                  Math.min(contrasts.applyAsDouble(one), contrasts.applyAsDouble(other)),
                  Math.min(tolerances.applyAsDouble(one), tolerances.applyAsDouble(other))));
    }
    return copies;
  }

  /** Comparing first showings keeps a chain of similar pictures from becoming one. */
  private void compare(int one, int other, Sketches sketches, double contrast, double share) {
    double tolerance = share * contrast;
    double distance = sketches.distance(sources.of(one), sources.of(other), NEAR * contrast);
    if (distance > NEAR * contrast) {
      return;
    }
    if (distance <= tolerance
        || (distance <= 4 * tolerance && sketches.distance(one, other) <= tolerance / 4)) {
      sources.join(one, other);
    } else {
      nearMisses.set(one);
      nearMisses.set(other);
    }
  }

  /**
   * Pictures that meet by chance, as frames of a few binary bars must, far more often just miss.
   */
  boolean byChance() {
    BitSet single = (BitSet) nearMisses.clone();
    int[] copied = Arrays.stream(frames).filter(t -> !sources.isNew(t)).toArray();
    for (int frame : copied) {
      single.clear(frame);
      single.clear(sources.of(frame));
    }
    return single.cardinality() > CHANCE_MISSES * copied.length;
  }

  /** Whether most pictures stand clear of all but their copies. */
  boolean distinct() {
    return 2L * nearMisses.cardinality()
        < Arrays.stream(frames).filter(t -> !sources.isNew(t)).count();
  }
}
