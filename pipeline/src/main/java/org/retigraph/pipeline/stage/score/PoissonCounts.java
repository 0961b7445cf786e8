package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.retigraph.model.rate.PoissonGain;
import org.retigraph.pipeline.stage.group.CellCounts;
import org.retigraph.pipeline.stage.group.Output;

/**
 * Scores how well a cell's spike counts were predicted, in bits a spike. The likelihood of spike
 * trains is that of their counts by frame, plus what the bins add.
 */
record PoissonCounts() implements Likelihood {

  @Override
  public String constantName() {
    return TargetResult.MEAN_RATE;
  }

  @Override
  public double constant(double mean) {
    return mean;
  }

  /**
   * A spike at a rate of 0 costs too much. So the mean rate counts as much as five spikes nearby,
   * and a falling line stops at a tenth of it.
   */
  @Override
  public Clock.Rules clockRules() {
    return new Clock.Rules(5, 0.1, true);
  }

  @Override
  public double[] predictions(double[] estimates, Output output, int[] train) {
    return estimates;
  }

  @Override
  public double loss(Output cell, int frame, double rate, double mean) {
    return -PoissonGain.bits((int) cell.total(frame), cell.weight(frame), rate, mean);
  }

  @Override
  public Tally tally(List<HeldOut> sets, Bootstrap bootstrap) {
    RateSums sums = new RateSums(bootstrap, sets);
    for (HeldOut set : sets) {
      for (int i = 0; i < set.frames().length; i++) {
        double loss = loss(set.output(), set.frames()[i], set.predicted(i), set.mean());
        sums.add(set, i, set.gain(i) - loss);
      }
    }
    return sums.totals();
  }

  @Override
  public Tally ceiling(List<HeldOut> sets, Bootstrap bootstrap) {
    RateSums sums = new RateSums(bootstrap, sets);
    Map<Output, RateCeiling> ceilings = new HashMap<>();
    for (HeldOut set : sets) {
      // Folds that hold out trials each see the cell in their own way.
      RateCeiling ceiling =
          ceilings.computeIfAbsent(
              set.output(),
              cell ->
                  new RateCeiling(
                      (CellCounts) cell,
                      sets.stream()
                          .filter(own -> own.output().equals(cell))
                          .flatMapToInt(own -> Arrays.stream(own.frames()))
                          .toArray()));
      for (int i = 0; i < set.frames().length; i++) {
        sums.add(set, i, ceiling.gain(set.frames()[i], set.mean()));
      }
    }
    return sums.ceiling();
  }
}
