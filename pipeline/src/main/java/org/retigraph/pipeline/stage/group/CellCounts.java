package org.retigraph.pipeline.stage.group;

/**
 * One cell's spike count in each frame.
 *
 * @param used over the trials that are trained on and scored
 * @param all over every trial, which shows the noise
 */
public record CellCounts(
    SpikeRaster spikes, int cell, SpikeRaster.Totals used, SpikeRaster.Totals all)
    implements Output {
  static CellCounts of(SpikeRaster spikes, int cell) {
    SpikeRaster.Totals used = spikes.totals(cell, spikes::inUse);
    boolean allInUse = spikes.trials().stream().allMatch(spikes::inUse);
    return new CellCounts(spikes, cell, used, allInUse ? used : spikes.totals(cell, trial -> true));
  }

  @Override
  public double total(int frame) {
    return used.spikes()[frame];
  }

  /** The trials in use in which the cell was observed. */
  @Override
  public int weight(int frame) {
    return used.trials()[frame];
  }

  @Override
  public boolean repeated(int frame) {
    return all.trials()[frame] > 1;
  }

  /** The variance that a finite number of trials leaves in a repeated frame's mean count. */
  public double noise(int frame) {
    double sum = all.spikes()[frame];
    int trials = all.trials()[frame];
    return (all.squares()[frame] - sum * sum / trials) / (trials - 1) / used.trials()[frame];
  }

  @Override
  public double mean(int[] frames) {
    long sum = 0;
    long trials = 0;
    for (int frame : frames) {
      sum += used.spikes()[frame];
      trials += used.trials()[frame];
    }
    return trials > 0 ? (double) sum / trials : 0;
  }
}
