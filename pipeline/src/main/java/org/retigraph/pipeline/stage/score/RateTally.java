package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.PoissonGain;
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
    for (int fold : Rows.all(folds.size())) {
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
                  Arrays.stream(frames).map(frame -> bootstrap.stretchOf(frame, fold)).toArray()));
        }
      }
    }
    return new RateTally(bootstrap, sets);
  }

  /** Takes, for each fold, the cell's counts that it scores and its mean training rate. */
  RateTotals totals(List<CellCounts> scored, double[] means, Function<TestSet, double[]> predict) {
    RateSums sums = new RateSums(bootstrap, means.length);
    for (TestSet set : sets) {
      CellCounts cell = scored.get(set.fold());
      double[] rates = predict.apply(set);
      for (int i = 0; i < rates.length; i++) {
        int frame = set.frames()[i];
        if (cell.observed(frame)) {
          double gain =
              PoissonGain.bits(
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

  Optional<RateTotals> ceiling(List<CellCounts> scored, double[] means) {
    Map<CellCounts, RateCeiling> ceilings = new HashMap<>();
    sets.stream()
        .collect(Collectors.groupingBy(set -> scored.get(set.fold())))
        .forEach(
            (cell, own) -> {
              int[] frames =
                  own.stream()
                      .flatMapToInt(set -> Arrays.stream(set.frames()))
                      .filter(cell::hasCeiling)
                      .toArray();
              if (frames.length > 0) {
                ceilings.put(cell, new RateCeiling(cell, frames));
              }
            });
    if (ceilings.isEmpty()) {
      return Optional.empty();
    }
    RateSums sums = new RateSums(bootstrap, means.length);
    for (TestSet set : sets) {
      CellCounts cell = scored.get(set.fold());
      RateCeiling ceiling = ceilings.get(cell);
      for (int i = 0; ceiling != null && i < set.frames().length; i++) {
        int frame = set.frames()[i];
        if (cell.hasCeiling(frame)) {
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
