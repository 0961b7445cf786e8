package org.retigraph.pipeline.stage.score;

import java.util.List;
import java.util.Map;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.SpikeRates;

/**
 * One cell's counts, as scores need them.
 *
 * @param used over the trials that are trained on and scored
 * @param all over every trial, which shows the noise
 */
record CellCounts(SpikeRaster spikes, int cell, SpikeRaster.Totals used, SpikeRaster.Totals all) {
  static CellCounts of(SpikeRaster spikes, int cell) {
    SpikeRaster.Totals used = spikes.totals(cell, spikes::inUse);
    boolean allInUse = spikes.trials().stream().allMatch(spikes::inUse);
    return new CellCounts(spikes, cell, used, allInUse ? used : spikes.totals(cell, trial -> true));
  }

  /** One cell's counts in each fold's view of the rates. Folds with the same view share them. */
  static List<CellCounts> byFold(
      List<Response> views, int cell, Map<SpikeRaster, CellCounts> known) {
    return views.stream()
        .map(
            view -> known.computeIfAbsent(((SpikeRates) view).spikes(), spikes -> of(spikes, cell)))
        .toList();
  }

  boolean hasCeiling(int frame) {
    return observed(frame) && repeated(frame);
  }

  boolean observed(int frame) {
    return used.trials()[frame] > 0;
  }

  boolean repeated(int frame) {
    return all.trials()[frame] > 1;
  }

  /** The variance that a finite number of trials leaves in a repeated frame's mean count. */
  double noise(int frame) {
    double sum = all.spikes()[frame];
    int trials = all.trials()[frame];
    return (all.squares()[frame] - sum * sum / trials) / (trials - 1) / used.trials()[frame];
  }

  /** Spikes in a frame of one trial, on average over some frames; 0 if it was never observed. */
  double meanRate(int[] frames) {
    long sum = 0;
    long trials = 0;
    for (int frame : frames) {
      sum += used.spikes()[frame];
      trials += used.trials()[frame];
    }
    return trials > 0 ? (double) sum / trials : 0;
  }
}
