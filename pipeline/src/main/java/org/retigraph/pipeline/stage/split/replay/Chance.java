package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/**
 * How strong a movie's own chance matches get.
 *
 * <p>If each picture is drawn afresh, one match in e survives each further nat of evidence, and the
 * best of all pairs of n changes reaches about 2 ln n. A bar that wanders smoothly keeps its chance
 * matches for several times as long. So the decline is measured on the movie and carried on to all
 * its pairs, as in a search of a sequence database (Karlin and Altschul 1990).
 */
final class Chance {
  /** A power of 2 counts the pairs, and one more makes a false replay as rare as 1 in n. */
  private static final double POWER = 3;

  private static final int TRIES = 1 << 18;
  private static final int MOST_PAIRS = 1 << 13;

  /** The strongest matches of the sample, from which the decline is read. */
  private static final int TAIL = 128;

  /**
   * If this share of the strong ones lasts, or half the strongest, they are replays, which do not
   * decline, and not chance.
   */
  private static final double LASTING = 0.1;

  private Chance() {}

  /** In nats, the evidence that no chance match is expected to reach. */
  static double mostEvidence(Likeness likeness) {
    double least = POWER * Math.log(likeness.changes().length + 1);
    double[] sorted = randomMatches(likeness, least).sorted().toArray();
    double from =
        sorted.length == 0 ? 0 : Math.min(least / 2, sorted[Math.max(0, sorted.length - TAIL)]);
    double[] tail = Arrays.stream(sorted).filter(evidence -> evidence > from).toArray();
    double[] ended = Arrays.stream(tail).filter(evidence -> evidence < least).toArray();
    boolean declines = tail.length - ended.length < Math.min(LASTING * tail.length, TAIL / 2.0);
    return declines
        ? least * Math.max(1, Arrays.stream(ended).average().orElseThrow() - from)
        : least;
  }

  /** The evidence of the matches round random pairs of like frames, counted up to enough. */
  private static DoubleStream randomMatches(Likeness likeness, double enough) {
    int[] changes = likeness.changes();
    int[] frames = likeness.sketches().frames();
    SplittableRandom random = new SplittableRandom(0);
    DoubleStream.Builder found = DoubleStream.builder();
    long tries = Math.min(TRIES, (long) changes.length * changes.length);
    for (int tried = 0, pairs = 0; tried < tries && pairs < MOST_PAIRS; tried++) {
      int frame = changes[random.nextInt(changes.length)];
      int other = frames[random.nextInt(frames.length)];
      if (likeness.apart(frame, other) && likeness.same(frame, other)) {
        found.add(evidence(frame, frame - other, likeness, enough));
        pairs++;
      }
    }
    return found.build();
  }

  private static double evidence(int frame, int lag, Likeness likeness, double enough) {
    double evidence = likeness.surprise(frame);
    for (int direction : new int[] {1, -1}) {
      for (int t = frame + direction;
          evidence < enough
              && Match.leadsTo(t, lag, direction, likeness.sketches())
              && likeness.same(t, t - lag);
          t += direction) {
        evidence += likeness.surprise(t);
      }
    }
    return evidence;
  }
}
