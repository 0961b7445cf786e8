package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.Collection;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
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

  /** The levels that the tolerance surely tells apart in one continuous quantity. */
  private static final int LEVELS = 8;

  /** Separate pictures have a smaller share of near misses than this. */
  private static final double CONTINUUM = 0.02;

  private Copies() {}

  /**
   * The same, but it joins none if chance explains them: frames of 8 binary bars are bound to
   * recur.
   *
   * @param leastRank nor if the frames vary in fewer ways than this
   * @param continuous whether each of those ways has more levels than two
   */
  static Sources byDesign(int[] frames, Sketches sketches, int leastRank, boolean continuous) {
    Sources sources = among(frames, sketches);
    Collection<Long> showings =
        Arrays.stream(frames)
            .boxed()
            .collect(Collectors.groupingBy(sources::of, Collectors.counting()))
            .values();
    double pairs = showings.stream().mapToDouble(count -> count * (count - 1.0) / 2).sum();
    if (pairs == 0) {
      return sources;
    }
    int rank = sketches.rank(frames);
    double byChance =
        frames.length * (frames.length - 1.0) / 2 / Math.pow(continuous ? LEVELS : 2, rank);
    // Pictures that are no mixtures of each other were not put together from a few parts.
    boolean designed =
        showings.size() <= rank + 1 || pairs > 2 * byChance + 4 * Math.sqrt(byChance);
    return designed && rank >= leastRank && !Pairs.among(frames, sketches).continuum()
        ? sources
        : new Sources(sketches.count());
  }

  /** Joins those of some frames that show one picture. */
  static Sources among(int[] frames, Sketches sketches) {
    Sources sources = new Sources(sketches.count());
    if (frames.length < 2) {
      return sources;
    }
    // Where pictures vary in few ways, some come close by chance, so the tolerance shrinks.
    double tolerance =
        Pairs.among(frames, sketches).clustered()
            ? sketches.samePicture()
            : Math.min(sketches.samePicture(), sketches.beyondChance(frames));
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

  /** Of a sample of pairs of frames, those that show one picture, and that just miss doing so. */
  private record Pairs(int close, int nearMisses, int count) {
    static Pairs among(int[] frames, Sketches sketches) {
      double same = sketches.samePicture();
      int[] sample = Rows.sample(frames, Math.min(SAMPLE, frames.length), new SplittableRandom(0));
      int close = 0;
      int nearMisses = 0;
      for (int i = 0; i < sample.length; i++) {
        for (int j = 0; j < i; j++) {
          double distance = sketches.distance(sample[i], sample[j], 4 * same);
          close += distance <= same ? 1 : 0;
          nearMisses += distance > same && distance <= 4 * same ? 1 : 0;
        }
      }
      return new Pairs(close, nearMisses, sample.length * (sample.length - 1) / 2);
    }

    /** Pictures that come close by chance come fairly close more often still. */
    boolean clustered() {
      return close > 2 * nearMisses + 1;
    }

    /** Such as the places of a wandering bar, each of which it passes again and again. */
    boolean continuum() {
      return !clustered() && nearMisses > CONTINUUM * count;
    }
  }
}
