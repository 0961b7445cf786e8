package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Timeline;

/**
 * Sums over training frames, weighted by {@code exp(-|dt| / timeScale)}. Only frames of the same
 * stimulus count.
 *
 * @param timeScale in frames
 * @param replaysAligned whether a replayed frame takes the time of its first showing
 */
record TimeKernel(Timeline timeline, double timeScale, boolean replaysAligned) {
  /** In frames: from a drift over minutes to about the length of one burst. */
  private static final double[] TIME_SCALES = {8192, 1024, 128, 16, 2};

  /** Smaller sums become 0: arithmetic below the normal range is slow and never reaches it. */
  private static final double LEAST_SUM = 1e-280;

  private static final int MOST_INNER_FOLDS = 5;

  /** All that a clock may choose from, the smoothest first. */
  static List<TimeKernel> candidates(Timeline timeline) {
    boolean replays = timeline.showings().replayedAmong(timeline.frames()) > 0;
    return (replays ? Stream.of(false, true) : Stream.of(false))
        .flatMap(
            aligned ->
                Arrays.stream(TIME_SCALES)
                    .mapToObj(scale -> new TimeKernel(timeline, scale, aligned)))
        .toList();
  }

  /** The folds, inside some training frames, on which a clock chooses. */
  static List<Split> innerFolds(CrossValidation design, int[] train) {
    return design
        .splitter()
        .split(Rows.asDoubles(train), Math.min(MOST_INNER_FOLDS, design.settings().folds()))
        .stream()
        .filter(split -> split.train().length > 0)
        .map(split -> new Split(Rows.pick(train, split.train()), Rows.pick(train, split.test())))
        .toList();
  }

  /** For each test frame, the weighted sum of a value over the training frames. */
  double[] sums(int[] train, IntToDoubleFunction value, int[] test) {
    double[] given = new double[timeline.length()];
    for (int frame : train) {
      given[time(frame)] += value.applyAsDouble(frame);
    }
    double decay = Math.exp(-1 / timeScale);
    double[] sums = new double[given.length];
    for (Timeline.Segment segment : timeline.segments()) {
      double before = 0;
      double after = 0;
      // In a loop, a first lap carries the end round to the start and the start round to the end.
      for (int lap = segment.loop() ? 0 : 1; lap < 2; lap++) {
        for (int t = segment.first(), back = t + segment.length() - 1;
            back >= segment.first();
            t++, back--) {
          before = (before < LEAST_SUM ? 0 : decay * before) + given[t];
          after = after < LEAST_SUM ? 0 : decay * after;
          sums[t] += lap * before;
          sums[back] += lap * after;
          after += given[back];
        }
      }
    }
    return Arrays.stream(test).mapToDouble(frame -> sums[time(frame)]).toArray();
  }

  private int time(int frame) {
    return replaysAligned ? timeline.showings().source(frame) : frame;
  }
}
