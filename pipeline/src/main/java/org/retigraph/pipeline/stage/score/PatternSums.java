package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.group.PopulationPattern;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.split.SplitTarget;

/**
 * Compares the whole response pattern with its prediction: the training frames' mean pattern, moved
 * along each of their principal axes to where that component was predicted to be.
 */
final class PatternSums {
  /** Folds that hold out repeats each see the spikes in their own way. */
  private final Map<SpikeRaster, PopulationPattern> patterns = new HashMap<>();

  private final SplitTarget component;
  private final List<double[]> foldMeans;
  private final Bootstrap bootstrap;

  /** Takes any one of the components. */
  PatternSums(SplitTarget component, Bootstrap bootstrap) {
    this.component = component;
    this.bootstrap = bootstrap;
    foldMeans =
        IntStream.range(0, component.folds().size())
            .mapToObj(k -> mean(component.responses().get(k), component.folds().get(k).train()))
            .toList();
  }

  private PopulationPattern pattern(Response response) {
    return patterns.computeIfAbsent(response.spikes(), PopulationPattern::of);
  }

  private double[] mean(Response response, int[] frames) {
    Vectors byFrame = pattern(response).byFrame();
    return frames.length == 0
        ? new double[byFrame.width()]
        : Moments.of(byFrame.select(frames)).mean();
  }

  /** Takes, for each component, its held-out sets. */
  Score score(List<List<HeldOut>> components) {
    return sums(components).score(List.of());
  }

  /** Takes any one component's held-out frames that were repeated. */
  Score ceiling(List<HeldOut> repeated) {
    return sums(List.of(repeated)).ceiling();
  }

  private SquaredErrorSums sums(List<List<HeldOut>> components) {
    List<HeldOut> sets = components.get(0);
    SquaredErrorSums sums =
        new SquaredErrorSums(
            bootstrap,
            mean(
                component.whole(),
                sets.stream().flatMapToInt(set -> Arrays.stream(set.frames())).toArray()));
    for (HeldOut set : sets) {
      double[] mean = foldMeans.get(set.fold());
      PopulationPattern pattern = pattern(component.scored().get(set.fold()));
      DMatrixRMaj truth = pattern.byFrame().read(set.frames());
      for (int i = 0; i < truth.numRows; i++) {
        double[] predicted = mean.clone();
        for (List<HeldOut> each : components) {
          HeldOut own = each.get(set.set().number());
          double[] axis = ((WeightedCount) own.output()).weights();
          Dense.addScaled(predicted, own.predicted(i) - Dense.dot(axis, mean), axis);
        }
        sums.add(
            set.frames()[i],
            set.fold(),
            Dense.row(truth, i),
            predicted,
            pattern.noise()[set.frames()[i]]);
      }
    }
    return sums;
  }
}
