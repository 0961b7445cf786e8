package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.group.PopulationPattern;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.split.SplitTarget;

/**
 * Compares the whole response pattern with its prediction: the training frames' mean pattern, moved
 * along each of their principal axes to where that component was predicted to be.
 */
final class PatternSums {
  private final PopulationPattern pattern;
  private final List<double[]> foldMeans;
  private final Bootstrap bootstrap;

  /** Takes any one of the components. */
  PatternSums(SplitTarget component, Bootstrap bootstrap) {
    this.bootstrap = bootstrap;
    pattern = PopulationPattern.of(((WeightedCount) component.whole()).spikes());
    foldMeans = component.folds().stream().map(fold -> mean(fold.train())).toList();
  }

  private double[] mean(int[] frames) {
    return frames.length == 0
        ? new double[pattern.byFrame().width()]
        : Moments.of(pattern.byFrame().select(frames)).mean();
  }

  /** Takes, for each component, its held-out sets. */
  RegressionScore score(List<List<HeldOut>> components) {
    return sums(components).score();
  }

  /** Takes any one component's held-out frames that were repeated. */
  RegressionScore ceiling(List<HeldOut> repeated) {
    return sums(List.of(repeated)).ceiling();
  }

  private RegressionScore.Sums sums(List<List<HeldOut>> components) {
    List<HeldOut> sets = components.get(0);
    RegressionScore.Sums sums =
        new RegressionScore.Sums(
            bootstrap,
            mean(sets.stream().flatMapToInt(set -> Arrays.stream(set.frames())).toArray()));
    for (HeldOut set : sets) {
      double[] mean = foldMeans.get(set.fold());
      DMatrixRMaj truth = pattern.byFrame().read(set.frames());
      for (int i = 0; i < truth.numRows; i++) {
        double[] predicted = mean.clone();
        for (List<HeldOut> component : components) {
          HeldOut own = component.get(set.number());
          double[] axis = ((WeightedCount) own.response()).weights();
          Dense.addScaled(predicted, own.predicted(i) - Dense.dot(axis, mean), axis);
        }
        sums.add(set.frames()[i], Dense.row(truth, i), predicted, pattern.noise()[set.frames()[i]]);
      }
    }
    return sums;
  }
}
