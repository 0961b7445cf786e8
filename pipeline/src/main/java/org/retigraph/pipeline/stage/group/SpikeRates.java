package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;

/** The spike count of each of some cells, which a rate model predicts all at once. */
public final class SpikeRates implements Response {
  private final SpikeRaster spikes;
  private final int[] cells;
  private final double[] activity;

  SpikeRates(SpikeRaster spikes, int[] cells) {
    this.spikes = spikes;
    this.cells = cells;
    double[] sums = new double[spikes.frames()];
    int[] observed = new int[spikes.frames()];
    for (int cell : cells) {
      SpikeRaster.Totals totals = spikes.totals(cell, spikes::inUse);
      for (int t = 0; t < sums.length; t++) {
        sums[t] += totals.spikes()[t];
        observed[t] += totals.trials()[t];
      }
    }
    activity =
        IntStream.range(0, sums.length)
            .mapToDouble(t -> sums[t] / (sums[t] + observed[t]))
            .toArray();
  }

  public SpikeRaster spikes() {
    return spikes;
  }

  public List<String> ids() {
    return Arrays.stream(cells).mapToObj(spikes.ids()::get).toList();
  }

  /**
   * The cells' mean count m as {@code m / (1 + m)}. It only tells the split where there is data; a
   * frame is missing only if every cell is.
   */
  @Override
  public double[] values() {
    return activity;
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
  public String describeCells() {
    return spikes.describe(cells);
  }

  @Override
  public boolean repeated(int frame) {
    return spikes.trials().stream().filter(trial -> trial.holds(frame)).count() > 1;
  }

  @Override
  public Labels labelsOf(double[] some) {
    return Labels.graded(some);
  }
}
