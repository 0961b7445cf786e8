package org.retigraph.pipeline.stage.explain;

import java.util.Arrays;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.group.Firing;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.WeightedCount;

/**
 * How much each frame weighs in a spike-triggered average: the spikes of a target's cells, averaged
 * over the trials. A frame with three spikes counts three times, though its label is only "fired".
 *
 * @param byFrame through the whole recording; NaN where the target was not observed
 */
public record SpikeWeights(double[] byFrame) {

  /** Classes of images have no spikes, so the second class stands for them. */
  public static SpikeWeights of(Response response) {
    if (response instanceof Firing firing) {
      return of(firing.spikes(), firing.cells());
    }
    return response instanceof WeightedCount count
        ? of(count.spikes(), count.cells())
        : new SpikeWeights(response.values());
  }

  private static SpikeWeights of(SpikeRaster spikes, int[] cells) {
    double[] sum = new double[spikes.frames()];
    for (int cell : cells) {
      Dense.addScaled(sum, 1, spikes.meanCounts(cell, spikes::inUse));
    }
    return new SpikeWeights(sum);
  }

  /** The same, as if no frames but these had been observed. */
  SpikeWeights within(int[] frames) {
    double[] kept = new double[byFrame.length];
    Arrays.fill(kept, Double.NaN);
    Arrays.stream(frames).forEach(frame -> kept[frame] = byFrame[frame]);
    return new SpikeWeights(kept);
  }
}
