package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;

/** Some numbers about held-out frames, added up for each stretch of a {@link Bootstrap}. */
final class StretchSums {
  private final Bootstrap bootstrap;
  private final double[][] sums;

  StretchSums(Bootstrap bootstrap, int width) {
    this.bootstrap = bootstrap;
    sums = new double[bootstrap.stretches()][width];
  }

  void add(int frame, int fold, double[] numbers) {
    Dense.addScaled(sums[bootstrap.stretchOf(frame, fold)], 1, numbers);
  }

  /** One stretch's sums, to be added to. */
  double[] ofStretch(int stretch) {
    return sums[stretch];
  }

  /** One of the numbers, in each stretch. */
  double[] byStretch(int column) {
    return Arrays.stream(sums).mapToDouble(stretch -> stretch[column]).toArray();
  }

  /** The totals over all stretches, and over those of each resample. */
  record Resamples(double[] whole, List<double[]> drawn, Bootstrap.Widening widening) {
    Estimate estimate(ToDoubleFunction<double[]> statistic) {
      return new Estimate(
          statistic.applyAsDouble(whole),
          drawn.stream().mapToDouble(statistic).toArray(),
          widening);
    }
  }

  Resamples resample() {
    double[] whole = new double[sums[0].length];
    Arrays.stream(sums).forEach(stretch -> Dense.addScaled(whole, 1, stretch));
    DMatrixRMaj drawn = Blas.times(bootstrap.draws(), new DMatrixRMaj(sums));
    return new Resamples(
        whole,
        IntStream.range(0, drawn.numRows).mapToObj(k -> Dense.row(drawn, k)).toList(),
        bootstrap.widening());
  }

  /** The total over the stretches of something that is worked out within each. */
  Estimate total(ToDoubleFunction<double[]> ofStretch) {
    StretchSums each = new StretchSums(bootstrap, 1);
    Arrays.setAll(each.sums, stretch -> new double[] {ofStretch.applyAsDouble(sums[stretch])});
    return each.resample().estimate(total -> total[0]);
  }

  /** Over how many stretches, in effect, one of the numbers is spread. */
  double spread(int column) {
    return spread(byStretch(column));
  }

  /** Kish's effective count. */
  static double spread(double[] byStretch) {
    double squares = Dense.dot(byStretch, byStretch);
    return squares > 0 ? Math.pow(Arrays.stream(byStretch).sum(), 2) / squares : 0;
  }
}
