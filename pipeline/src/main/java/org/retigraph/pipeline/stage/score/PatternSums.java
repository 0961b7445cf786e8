package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.Fold;

/**
 * Compares the whole response pattern with its prediction: the training frames' mean pattern, moved
 * along each of their principal axes to where that component was predicted to be.
 */
public final class PatternSums {
  private final Vectors pattern;
  private final List<double[]> foldMeans;
  private final double[] heldOutMean;
  private final double[] noise;
  private final Bootstrap bootstrap;

  public PatternSums(SpikeRaster population, List<Fold> folds, Bootstrap bootstrap) {
    this.bootstrap = bootstrap;
    pattern = Vectors.of(population.pattern().toMatrix());
    foldMeans =
        folds.stream().map(fold -> Moments.of(pattern.select(fold.train())).mean()).toList();
    heldOutMean =
        Moments.of(
                pattern.select(
                    folds.stream()
                        .flatMap(fold -> fold.tests().stream())
                        .flatMapToInt(Arrays::stream)
                        .toArray()))
            .mean();
    noise = new double[pattern.count()];
    for (int cell : Rows.all(population.size())) {
      double[] alone = new double[population.size()];
      alone[cell] = 1;
      population.weighted(alone).noise().ifPresent(own -> Dense.addScaled(noise, 1, own));
    }
  }

  /** Takes, for each component, its held-out sets. */
  public RegressionScore.Sums of(List<List<HeldOut>> components) {
    RegressionScore.Sums sums = new RegressionScore.Sums(bootstrap, heldOutMean);
    List<HeldOut> sets = components.get(0);
    for (HeldOut set : sets) {
      double[] mean = foldMeans.get(set.fold());
      DMatrixRMaj truth = pattern.read(set.frames());
      for (int i = 0; i < truth.numRows; i++) {
        double[] predicted = mean.clone();
        for (List<HeldOut> component : components) {
          HeldOut own = component.get(set.number());
          double[] axis = ((Response.Graded) own.response()).weights();
          Dense.addScaled(predicted, own.predicted(i) - Dense.dot(axis, mean), axis);
        }
        sums.add(set.frames()[i], Dense.row(truth, i), predicted, noise[set.frames()[i]]);
      }
    }
    return sums;
  }
}
