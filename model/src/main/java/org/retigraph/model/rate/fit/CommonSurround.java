package org.retigraph.model.rate.fit;

import java.util.List;
import org.hipparchus.stat.StatUtils;
import org.retigraph.model.data.Rows;

/**
 * The surround that a population's cells have in common. One cell's spikes seldom show its own
 * clearly, so each starts from this one, and departs from it as far as they bear out.
 *
 * @param means of each of the weights, in the order of {@link CellBasis#surround}; none if the
 *     cells share no surround
 * @param variances how far the cells' true weights scatter about those
 */
record CommonSurround(double[] means, double[] variances) {
  static final CommonSurround NONE = new CommonSurround(new double[0], new double[0]);

  private static final int FEWEST_CELLS = 10;

  /** The standard errors by which the mean of some weight must differ from 0. */
  private static final double LEAST_SCORE = 4;

  /** From some cells' weights with their errors, by cell and weight. */
  static CommonSurround of(List<List<CellFrames.Sum>> cells) {
    if (cells.size() < FEWEST_CELLS) {
      return NONE;
    }
    double[] means = new double[cells.get(0).size()];
    double[] variances = new double[means.length];
    boolean clear = false;
    for (int k : Rows.all(means.length)) {
      double[] weights = cells.stream().mapToDouble(own -> own.get(k).value()).toArray();
      double noise =
          cells.stream().mapToDouble(own -> Math.pow(own.get(k).error(), 2)).sum() / weights.length;
      double scatter = StatUtils.variance(weights);
      means[k] = StatUtils.mean(weights);
      variances[k] = Math.max(scatter - noise, means[k] * means[k] / 4);
      clear |= Math.abs(means[k]) > LEAST_SCORE * Math.sqrt(scatter / weights.length);
    }
    return clear ? new CommonSurround(means, variances) : NONE;
  }
}
