package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.List;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Timeline;

/**
 * The control for rates that knows only the time: a cell's training counts, weighted by {@code
 * exp(-|dt| / timeScale)} and drawn towards its mean rate. A model that does no better has learned
 * when the cell fired, or how its rate drifted, and not why.
 *
 * @param timeScale in frames; infinite for the plain mean rate
 */
record RateClock(Timeline timeline, double timeScale) {
  /** The mean rate first, so that it wins a tie. */
  private static final double[] TIME_SCALES = {Double.POSITIVE_INFINITY, 8192, 1024, 128, 16, 2};

  /** The mean rate counts as much as this many spikes nearby. */
  private static final double PRIOR_SPIKES = 5;

  private static final int MOST_INNER_FOLDS = 5;

  /** The clock whose time scale best predicts some cells on folds inside the training frames. */
  static RateClock tuned(
      Timeline timeline, CrossValidation crossValidation, int[] train, List<CellCounts> cells) {
    List<Split> inner =
        crossValidation
            .splitter()
            .split(
                Rows.asDoubles(train),
                new Labels(new double[train.length]),
                Math.min(MOST_INNER_FOLDS, crossValidation.settings().folds()));
    double[] gains = new double[TIME_SCALES.length];
    for (Split split : inner) {
      int[] given = Rows.pick(train, split.train());
      int[] scored = Rows.pick(train, split.test());
      for (int k = 1; k < gains.length; k++) {
        RateClock clock = new RateClock(timeline, TIME_SCALES[k]);
        gains[k] += cells.stream().mapToDouble(cell -> clock.gain(cell, given, scored)).sum();
      }
    }
    return new RateClock(timeline, TIME_SCALES[Rows.largest(gains, 1)[0]]);
  }

  private double gain(CellCounts cell, int[] train, int[] test) {
    double[] rates = rates(cell, train, test);
    double mean = cell.meanRate(train);
    double gain = 0;
    for (int i = 0; i < test.length; i++) {
      gain +=
          RateSums.gain(
              cell.used().spikes()[test[i]], cell.used().trials()[test[i]], rates[i], mean);
    }
    return gain;
  }

  /** A cell's expected spikes in some frames. Only frames of the same stimulus have a say. */
  double[] rates(CellCounts cell, int[] train, int[] test) {
    double mean = cell.meanRate(train);
    double[] rates = new double[test.length];
    Arrays.fill(rates, mean);
    if (mean == 0 || Double.isInfinite(timeScale)) {
      return rates;
    }
    for (Timeline.Segment segment : timeline.segments()) {
      double[] spikes = smoothed(segment, train, cell.used().spikes());
      double[] trials = smoothed(segment, train, cell.used().trials());
      for (int i = 0; i < test.length; i++) {
        if (segment.holds(test[i])) {
          int phase = segment.phase(test[i]);
          rates[i] = (spikes[phase] + PRIOR_SPIKES) / (trials[phase] + PRIOR_SPIKES / mean);
        }
      }
    }
    return rates;
  }

  /** By phase, the kernel's sum over the training frames' values. */
  private double[] smoothed(Timeline.Segment segment, int[] train, int[] values) {
    double[] given = new double[(int) Math.min(segment.length(), segment.period())];
    for (int frame : train) {
      if (segment.holds(frame)) {
        given[segment.phase(frame)] += values[frame];
      }
    }
    double decay = Math.exp(-1 / timeScale);
    double[] sums = new double[given.length];
    double before = 0;
    double after = 0;
    // In a loop, a first lap carries the end round to the start and the start round to the end.
    for (int lap = Double.isFinite(segment.period()) ? 0 : 1; lap < 2; lap++) {
      for (int t = 0, back = given.length - 1; t < given.length; t++, back--) {
        before = decay * before + given[t];
        sums[t] += lap * before;
        sums[back] += lap * decay * after;
        after = decay * after + given[back];
      }
    }
    return sums;
  }
}
