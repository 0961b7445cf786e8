package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;

/** How much a cell's spikes say about the stimulus. */
public final class Information {
  private Information() {}

  /** Equation 87, in bits for each spike; 0 for a silent cell. Missing rates are left out. */
  public static double of(double[] rates) {
    double[] observed = Arrays.stream(rates).filter(Double::isFinite).toArray();
    double mean = Arrays.stream(observed).average().orElse(0);
    return Arrays.stream(observed)
            .filter(rate -> rate > 0)
            .map(rate -> rate / mean * Math.log(rate / mean))
            .sum()
        / Math.log(2)
        / Math.max(1, observed.length);
  }

  /** The cells from the most informative down, as some frames alone show it. */
  public static int[] ranked(SpikeRaster spikes, int[] frames) {
    return Rows.sortedBy(
        IntStream.range(0, spikes.cells())
            .mapToDouble(cell -> -of(Rows.pick(spikes.meanCounts(cell, spikes::inUse), frames)))
            .toArray());
  }
}
