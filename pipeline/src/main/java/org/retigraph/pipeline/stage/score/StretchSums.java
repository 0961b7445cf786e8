package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;

/** Some numbers about held-out frames, added up for each stretch of a {@link Bootstrap}. */
final class StretchSums {
  private final Bootstrap bootstrap;
  private final double[][] sums;

  StretchSums(Bootstrap bootstrap, int width) {
    this.bootstrap = bootstrap;
    sums = new double[bootstrap.stretches()][width];
  }

  void add(int frame, double[] numbers) {
    Dense.addScaled(sums[bootstrap.stretchOf(frame)], 1, numbers);
  }

  /** The totals over all stretches, and over those of each resample. */
  record Resamples(double[] whole, List<double[]> drawn) {
    Estimate estimate(ToDoubleFunction<double[]> statistic) {
      return new Estimate(
          statistic.applyAsDouble(whole), drawn.stream().mapToDouble(statistic).toArray());
    }
  }

  Resamples resample() {
    return new Resamples(
        total(Rows.all(sums.length)), bootstrap.draws().stream().map(this::total).toList());
  }

  private double[] total(int[] stretches) {
    double[] total = new double[sums[0].length];
    for (int stretch : stretches) {
      Dense.addScaled(total, 1, sums[stretch]);
    }
    return total;
  }

  /** Over how many stretches, in effect, one of the numbers is spread (Kish's count). */
  double spread(int column) {
    double[] values = Arrays.stream(sums).mapToDouble(stretch -> stretch[column]).toArray();
    double squares = Dense.dot(values, values);
    return squares > 0 ? Math.pow(Arrays.stream(values).sum(), 2) / squares : 0;
  }
}
