package org.retigraph.pipeline.stage.group;

import java.util.BitSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/**
 * Whether any of some cells fired: a view of their counts. A frame of a trial counts only if all of
 * those cells were observed in it, since the one that is missing may have fired.
 */
public final class Firing implements Response {
  private final SpikeRaster spikes;
  private final int[] cells;
  private final double[] firingProbability;
  private final BitSet repeated = new BitSet();

  /** By frame, the number of trials in which the target fired, and in which it was observed. */
  public record Tally(int[] fired, int[] observed) {
    /** By frame; NaN where there is no trial. */
    public double[] firingProbability() {
      return IntStream.range(0, fired.length)
          .mapToDouble(t -> (double) fired[t] / observed[t])
          .toArray();
    }
  }

  Firing(SpikeRaster spikes, int[] cells) {
    this.spikes = spikes;
    this.cells = cells;
    Tally used = tally(spikes::inUse);
    firingProbability = used.firingProbability();
    Tally all = spikes.trials().stream().allMatch(spikes::inUse) ? used : tally(trial -> true);
    IntStream.range(0, spikes.frames()).filter(t -> all.observed()[t] > 1).forEach(repeated::set);
  }

  public SpikeRaster spikes() {
    return spikes;
  }

  /** For each frame of a trial: 1 if the target fired, 0 if not, or {@link SpikeCounts#MISSING}. */
  short[] outcomes(SpikeRaster.Trial trial) {
    // Counts are never negative, so a missing one leaves its sign bit in the union of their bits.
    short[] union = new short[trial.frames()];
    for (int cell : cells) {
      short[] counts = trial.counts()[cell];
      for (int t = 0; t < union.length; t++) {
        union[t] |= counts[t];
      }
    }
    for (int t = 0; t < union.length; t++) {
      union[t] = (short) Integer.signum(union[t]);
    }
    return union;
  }

  public Tally tally(Predicate<SpikeRaster.Trial> chosen) {
    Tally tally = new Tally(new int[spikes.frames()], new int[spikes.frames()]);
    for (SpikeRaster.Trial trial : spikes.trials().stream().filter(chosen).toList()) {
      short[] outcomes = outcomes(trial);
      for (int t = 0; t < outcomes.length; t++) {
        if (outcomes[t] != SpikeCounts.MISSING) {
          tally.fired()[trial.firstFrame() + t] += outcomes[t];
          tally.observed()[trial.firstFrame() + t]++;
        }
      }
    }
    return tally;
  }

  /** The firing probability over the trials in use. */
  @Override
  public double[] values() {
    return firingProbability;
  }

  @Override
  public int[] cells() {
    return cells;
  }

  @Override
  public Response in(SpikeRaster other) {
    return other.anyOf(cells);
  }

  @Override
  public String describeCells() {
    return spikes.describe(cells);
  }

  @Override
  public boolean repeated(int frame) {
    return repeated.get(frame);
  }
}
