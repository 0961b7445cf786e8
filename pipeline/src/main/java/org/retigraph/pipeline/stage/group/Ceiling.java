package org.retigraph.pipeline.stage.group;

import org.retigraph.pipeline.input.spikes.SpikeCounts;

/**
 * Each trial predicted from the firing probability in the other trials: a spike is predicted
 * wherever that is above its own mean over time. All arrays are by frame, and mean something only
 * where the response was repeated.
 *
 * @param hits the fraction of the trials in use that fired and were predicted to
 * @param falseAlarms the fraction that did not fire but were predicted to
 * @param all the tally of all trials, in use or not
 */
public record Ceiling(double[] hits, double[] falseAlarms, SpikeRaster.Totals all) {
  public static Ceiling of(Firing response) {
    SpikeRaster spikes = response.spikes();
    int[] used = response.tally(spikes::inUse).trials();
    Ceiling ceiling =
        new Ceiling(
            new double[spikes.frames()], new double[spikes.frames()], response.tally(any -> true));
    spikes.trials().stream()
        .filter(spikes::inUse)
        .forEach(trial -> ceiling.add(response.outcomes(trial), trial.firstFrame(), used));
    return ceiling;
  }

  private void add(short[] outcomes, int firstFrame, int[] used) {
    long othersFired = 0;
    long othersObserved = 0;
    for (int t = 0; t < outcomes.length; t++) {
      othersFired += all.spikes()[firstFrame + t] - Math.max(0, outcomes[t]);
      othersObserved += all.trials()[firstFrame + t] - (outcomes[t] < 0 ? 0 : 1);
    }
    for (int t = 0; t < outcomes.length; t++) {
      int frame = firstFrame + t;
      // The two probabilities are compared in whole numbers, so that a tie is exact.
      if (outcomes[t] != SpikeCounts.MISSING
          && (all.spikes()[frame] - outcomes[t]) * othersObserved
              > othersFired * (all.trials()[frame] - 1)) {
        (outcomes[t] > 0 ? hits : falseAlarms)[frame] += 1.0 / used[frame];
      }
    }
  }

  /** The firing probability in the other trials, as seen from one that fired or did not. */
  public double inOtherTrials(int frame, boolean fired) {
    return (all.spikes()[frame] - (fired ? 1.0 : 0)) / (all.trials()[frame] - 1);
  }
}
