package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.RidgePath;

/**
 * Most lags of a look-back tell nothing, and the cells largely agree on which. So a lag bin's
 * relevance is its power in the triggered averages, less that of the weakest bin, which stands for
 * the noise. A little is added so that no bin is ruled out, and the mean is then scaled to 1.
 *
 * @param bins the inputs are ordered (lag bin, feature)
 */
record LagRelevance(int bins) implements RidgePath.Relevance {
  /** As a share of the mean power. */
  private static final double ADDED_POWER = 0.02;

  @Override
  public double[] of(DMatrixRMaj triggered, Vectors targets) {
    int features = triggered.numCols / bins;
    // Dividing by these gives each cell the same say.
    double[] deviations = Moments.of(targets).deviation();
    double[] power = new double[bins];
    for (int cell = 0; cell < deviations.length; cell++) {
      for (int column = 0; column < triggered.numCols && deviations[cell] > 0; column++) {
        double value = triggered.unsafe_get(cell, column) / deviations[cell];
        power[column / features] += value * value;
      }
    }
    double mean = Arrays.stream(power).average().orElseThrow();
    double noise = Arrays.stream(power).min().orElseThrow() - ADDED_POWER * mean;
    return IntStream.range(0, triggered.numCols)
        .mapToDouble(column -> mean > 0 ? (power[column / features] - noise) / (mean - noise) : 1)
        .toArray();
  }
}
