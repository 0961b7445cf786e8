package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Labels;

/** The spike count of each of some cells, which a rate model predicts all at once. */
public sealed class SpikeRates implements Response permits SpikeTrains {
  private final SpikeRaster spikes;
  private final int[] cells;

  /**
   * By frame, over the cells and the trials in use: the spikes, and the counts that were observed.
   */
  private final double[] totals;

  private final int[] observed;

  SpikeRates(SpikeRaster spikes, int[] cells) {
    this.spikes = spikes;
    this.cells = cells;
    totals = new double[spikes.frames()];
    observed = new int[spikes.frames()];
    for (int cell : cells) {
      SpikeRaster.Totals own = spikes.totals(cell, spikes::inUse);
      for (int t = 0; t < totals.length; t++) {
        totals[t] += own.spikes()[t];
        observed[t] += own.trials()[t];
      }
    }
  }

  @Override
  public SpikeRaster spikes() {
    return spikes;
  }

  @Override
  public int[] cells() {
    return cells;
  }

  @Override
  public Response in(SpikeRaster other) {
    return other.rates(cells);
  }

  @Override
  public int outputs() {
    return cells.length;
  }

  @Override
  public CellCounts output(int number) {
    return CellCounts.of(spikes, cells[number]);
  }

  @Override
  public List<String> outputNames() {
    return ids().stream().map("cells:"::concat).toList();
  }

  @Override
  public boolean observed(int frame) {
    return observed[frame] > 0;
  }

  /**
   * Every fold of still images gets its share of those that drive the cells more than the average
   * one. The mean count m enters as {@code m / (1 + m)}, so that a few images cannot set that
   * average.
   */
  @Override
  public Labels strata(int[] frames) {
    return Labels.graded(
        Arrays.stream(frames)
            .mapToDouble(t -> observed(t) ? totals[t] / (totals[t] + observed[t]) : 0)
            .toArray());
  }

  @Override
  public String question(Optional<String> chosenAs) {
    return cells.length == 1
        ? "the cell's firing rate"
        : "the firing rates of " + cells.length + " cells";
  }
}
