package org.retigraph.pipeline.stage.train;

import java.util.Arrays;
import java.util.List;

/** One combination's results, fold by fold, with the predictions of its own target. */
public record CombinationFits(Combination combination, List<FoldResult> folds) {
  public CombinationFits {
    folds = List.copyOf(folds);
  }

  /**
   * One output's held-out prediction in each frame of the recording: NaN where it was never held
   * out, and the mean where it was several times.
   */
  public float[] heldOut(int output) {
    float[] sums = new float[combination.features().byFrame().count()];
    int[] times = new int[sums.length];
    for (int fold = 0; fold < folds.size(); fold++) {
      List<int[]> tests = combination.target().folds().get(fold).tests();
      for (int set = 0; set < tests.size(); set++) {
        double[] own = folds.get(fold).predictions().of(set, output);
        for (int i = 0; i < own.length; i++) {
          sums[tests.get(set)[i]] += (float) own[i];
          times[tests.get(set)[i]]++;
        }
      }
    }
    for (int frame = 0; frame < sums.length; frame++) {
      sums[frame] /= (float) times[frame];
    }
    return sums;
  }

  /** Whether some fold had too few of an output's spikes to fit it. */
  public boolean unfitted(int output) {
    return folds.stream()
        .anyMatch(fold -> Arrays.binarySearch(fold.training().unfitted(), output) >= 0);
  }

  public List<TrainingSummary> trainings() {
    return folds.stream().map(FoldResult::training).toList();
  }
}
