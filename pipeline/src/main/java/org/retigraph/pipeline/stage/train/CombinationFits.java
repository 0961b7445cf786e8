package org.retigraph.pipeline.stage.train;

import java.util.List;
import org.retigraph.pipeline.util.RunLog;

/**
 * One combination's results, fold by fold.
 *
 * @param rates a rate model's fits; none for other models
 */
public record CombinationFits(
    Combination combination, List<FoldResult> folds, List<PopulationFit> rates) {
  public CombinationFits {
    folds = List.copyOf(folds);
    rates = List.copyOf(rates);
  }

  /**
   * One cell's held-out rate in each frame of the recording: NaN where it was never held out, and
   * the mean where it was several times.
   */
  public float[] heldOutRates(int cell) {
    float[] sums = new float[combination.target().whole().values().length];
    int[] times = new int[sums.length];
    for (PopulationFit fit : rates) {
      List<int[]> tests = fit.job().fold().tests();
      for (int set = 0; set < tests.size(); set++) {
        double[] own = fit.rates(set, cell);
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

  /** Tells the user where its training fell short. */
  public void warn(RunLog log) {
    TrainingWarnings.stoppedShort(
        combination.title(), folds.stream().flatMap(fold -> fold.report().stream()).toList(), log);
    TrainingWarnings.guessed(folds.stream().anyMatch(FoldResult::guessed), log);
  }
}
