package org.retigraph.pipeline.stage.score;

import org.retigraph.model.rate.PoissonGain;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.CellCounts;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/**
 * Each trial's counts predicted from the other trials. Their plain mean is often 0 where this trial
 * has a spike, so it is drawn towards the cell's mean rate by as much as its noise calls for: the
 * posterior mean under a gamma prior with the rate's own mean and variance.
 */
final class RateCeiling {
  private final CellCounts cell;
  private final double mean;

  /** The prior's weight, in trials. */
  private final double priorTrials;

  /** Takes the frames in which the cell was observed and repeated. */
  RateCeiling(CellCounts cell, int[] frames) {
    this.cell = cell;
    mean = cell.mean(frames);
    double squares = 0;
    double noise = 0;
    for (int frame : frames) {
      int trials = cell.all().trials()[frame];
      squares += Math.pow((double) cell.all().spikes()[frame] / trials - mean, 2);
      noise += cell.noise(frame) * cell.used().trials()[frame] / trials;
    }
    double variance = (squares - noise) / frames.length;
    priorTrials = variance > 0 ? mean / variance : Double.POSITIVE_INFINITY;
  }

  /** The bits that the trials in use gain in a repeated frame, over a mean rate. */
  double gain(int frame, double baseline) {
    double gain = 0;
    for (SpikeRaster.Trial trial : cell.spikes().trials()) {
      int count =
          trial.holds(frame)
              ? trial.counts()[cell.cell()][frame - trial.firstFrame()]
              : SpikeCounts.MISSING;
      if (count != SpikeCounts.MISSING && cell.spikes().inUse(trial)) {
        int others = cell.all().trials()[frame] - 1;
        double excess = cell.all().spikes()[frame] - count - others * mean;
        gain += PoissonGain.bits(count, 1, mean + excess / (others + priorTrials), baseline);
      }
    }
    return gain;
  }
}
