package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.PoissonGain;
import org.retigraph.model.tuning.Split;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Timeline;

/**
 * The control for rates that knows only the time: a cell's training counts nearby, drawn towards
 * its mean rate, or a straight line through them. A model that does no better has learned when the
 * cell fired, or how its rate drifted, and not why.
 *
 * @param trend with neither this nor a kernel, it gives the plain mean rate
 */
record RateClock(Optional<TimeKernel> kernel, Optional<Trend> trend) {
  /**
   * A falling line stops at this share of the mean rate, as a spike at a rate of 0 costs too much.
   */
  private static final double LEAST_SHARE = 0.1;

  /** The mean rate counts as much as this many spikes nearby. */
  private static final double PRIOR_SPIKES = 5;

  /** The clock that best predicts some cells on folds inside the training frames. */
  static RateClock tuned(
      Timeline timeline, CrossValidation design, int[] train, List<CellCounts> cells) {
    List<Split> inner = TimeKernel.innerFolds(design, train);
    // The mean rate comes first, so that it wins a tie.
    List<RateClock> clocks =
        new ArrayList<>(
            List.of(
                new RateClock(Optional.empty(), Optional.empty()),
                new RateClock(Optional.empty(), Optional.of(new Trend(timeline)))));
    TimeKernel.candidates(timeline)
        .forEach(kernel -> clocks.add(new RateClock(Optional.of(kernel), Optional.empty())));
    double[] gains = new double[clocks.size()];
    for (Split split : inner) {
      for (int k = 1; k < gains.length; k++) {
        RateClock clock = clocks.get(k);
        gains[k] +=
            cells.stream().mapToDouble(cell -> clock.gain(cell, split.train(), split.test())).sum();
      }
    }
    return clocks.get(Rows.largest(gains, 1)[0]);
  }

  private double gain(CellCounts cell, int[] train, int[] test) {
    double[] rates = rates(cell, train, test);
    double mean = cell.meanRate(train);
    double gain = 0;
    for (int i = 0; i < test.length; i++) {
      gain +=
          PoissonGain.bits(
              cell.used().spikes()[test[i]], cell.used().trials()[test[i]], rates[i], mean);
    }
    return gain;
  }

  /** A cell's expected spikes in some frames. */
  double[] rates(CellCounts cell, int[] train, int[] test) {
    double mean = cell.meanRate(train);
    double[] rates = new double[test.length];
    Arrays.fill(rates, mean);
    if (trend.isPresent()) {
      SpikeRaster.Totals used = cell.used();
      double[] line =
          trend
              .get()
              .through(
                  Arrays.stream(train).filter(cell::observed).toArray(),
                  t -> (double) used.spikes()[t] / used.trials()[t],
                  test);
      Arrays.setAll(
          rates, i -> Double.isNaN(line[i]) ? mean : Math.max(LEAST_SHARE * mean, line[i]));
    }
    if (mean > 0 && kernel.isPresent()) {
      double[] spikes = kernel.get().sums(train, frame -> cell.used().spikes()[frame], test);
      double[] trials = kernel.get().sums(train, frame -> cell.used().trials()[frame], test);
      Arrays.setAll(rates, i -> (spikes[i] + PRIOR_SPIKES) / (trials[i] + PRIOR_SPIKES / mean));
    }
    return rates;
  }
}
