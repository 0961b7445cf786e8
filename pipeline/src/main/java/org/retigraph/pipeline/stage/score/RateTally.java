package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.split.Fold;

/** Adds up one cell's held-out frames beside some prediction of them, or beside its ceiling. */
record RateTally(Bootstrap bootstrap, List<TestSet> sets) {
  /**
   * The frames of one test set that are scored.
   *
   * @param positions where they stand in the whole set
   * @param stretches each one's stretch of the bootstrap
   */
  record TestSet(int fold, int number, int[] positions, int[] frames, int[] stretches) {}

  static RateTally of(List<Fold> folds, Bootstrap bootstrap) {
    List<TestSet> sets = new ArrayList<>();
    for (int fold = 0; fold < folds.size(); fold++) {
      List<int[]> tests = folds.get(fold).tests();
      for (int k = 0; k < tests.size(); k++) {
        int[] positions = bootstrap.stimulus().positions(tests.get(k));
        int[] frames = Rows.pick(tests.get(k), positions);
        if (frames.length > 0) {
          sets.add(
              new TestSet(
                  fold,
                  k,
                  positions,
                  frames,
                  Arrays.stream(frames).map(bootstrap::stretchOf).toArray()));
        }
      }
    }
    return new RateTally(bootstrap, sets);
  }

  /** Takes the cell's mean training rate in each fold. */
  RateTotals totals(CellCounts cell, double[] means, Function<TestSet, double[]> predict) {
    RateSums sums = new RateSums(bootstrap, means.length);
    for (TestSet set : sets) {
      double[] rates = predict.apply(set);
      for (int i = 0; i < rates.length; i++) {
        int frame = set.frames()[i];
        if (cell.observed(frame)) {
          double gain =
              RateSums.gain(
                  cell.used().spikes()[frame],
                  cell.used().trials()[frame],
                  rates[i],
                  means[set.fold()]);
          sums.add(set.fold(), set.stretches()[i], cell, frame, rates[i], gain);
        }
      }
    }
    return sums.totals();
  }

  Optional<RateTotals> ceiling(CellCounts cell, double[] means) {
    IntPredicate usable = frame -> cell.observed(frame) && cell.repeated(frame);
    int[] frames =
        sets.stream().flatMapToInt(set -> Arrays.stream(set.frames())).filter(usable).toArray();
    if (frames.length == 0) {
      return Optional.empty();
    }
    RateCeiling ceiling = new RateCeiling(cell, frames);
    RateSums sums = new RateSums(bootstrap, means.length);
    for (TestSet set : sets) {
      for (int i = 0; i < set.frames().length; i++) {
        int frame = set.frames()[i];
        if (usable.test(frame)) {
          sums.add(
              set.fold(),
              set.stretches()[i],
              cell,
              frame,
              0,
              ceiling.gain(frame, means[set.fold()]));
        }
      }
    }
    return Optional.of(sums.ceiling());
  }
}
