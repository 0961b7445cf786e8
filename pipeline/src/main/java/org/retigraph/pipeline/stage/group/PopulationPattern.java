package org.retigraph.pipeline.stage.group;

import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Vectors;

/**
 * Which cells fired in each frame, over the trials in use in which every cell was observed.
 *
 * @param byFrame row t holds each cell's firing probability in frame t; NaN if it is missing
 * @param noise by frame, the cells' {@link WeightedCount#noise()} added up
 */
public record PopulationPattern(Vectors byFrame, double[] noise) {
  public static PopulationPattern of(SpikeRaster spikes) {
    DMatrixRMaj probabilities = new DMatrixRMaj(spikes.frames(), spikes.cells());
    double[] noise = new double[spikes.frames()];
    for (int cell = 0; cell < spikes.cells(); cell++) {
      double[] alone = new double[spikes.cells()];
      alone[cell] = 1;
      WeightedCount own = spikes.weighted(alone);
      for (int t = 0; t < noise.length; t++) {
        probabilities.set(t, cell, own.values()[t]);
        noise[t] += own.noise()[t];
      }
    }
    return new PopulationPattern(Vectors.of(probabilities), noise);
  }
}
