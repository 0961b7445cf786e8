package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.input.Window;

/**
 * The classical estimates of a cell's filters over a window: the spike-triggered average, and the
 * directions along which spikes change the stimulus's variance most. Both are corrected for the
 * stimulus's own correlations, and scaled to give outputs of variance 1.
 */
final class TriggeredCovariance {
  /** Frames that are enough for the stimulus's covariance, for each pair of the window. */
  private static final int FRAMES_PER_PAIR = 16;

  private final Window window;
  private final float[][] series;
  private final TrainingFrames frames;
  private final FloatProducts products = new FloatProducts();
  private final DMatrixRMaj covariance;

  /** Symmetric; it brings the strong directions of the stimulus down to the level of the rest. */
  private final DMatrixRMaj whitening;

  private final double largestVariance;

  /** The sum of x x' over the training frames, once a cell has needed it. */
  private @Nullable DMatrixRMaj overAllFrames;

  TriggeredCovariance(Window window, float[][] series, TrainingFrames frames) {
    this.window = window;
    this.series = series;
    this.frames = frames;
    int[] sample =
        Rows.thinned(frames.positions(), Math.max(4096, FRAMES_PER_PAIR * window.size()));
    float[] equal = new float[frames.sequence().length()];
    Arrays.fill(equal, 1f / sample.length);
    covariance = Floats.matrix(secondMoments(window, series, sample, equal, products));
    Eigen eigen = Blas.eigen(covariance);
    largestVariance = Math.max(1, eigen.values()[0]);
    double ridge = 1 + (double) FRAMES_PER_PAIR * window.size() / sample.length;
    whitening =
        Blas.transposedTimes(
            eigen.vectors(), eigen.scaled(value -> 1 / Math.sqrt(Math.max(0, value) + ridge)));
  }

  /** The stimulus's variance along its first principal axis, which is about 1 for white noise. */
  double largestVariance() {
    return largestVariance;
  }

  /** Each cell's triggered average, by cell and pair. */
  float[][] averages() {
    float[][] residuals = new float[frames.cells()][];
    Arrays.setAll(residuals, frames::residuals);
    float[][] sums = new float[frames.cells()][window.size()];
    float[][] spikes = new float[frames.cells()][Batch.SIZE];
    float[][] stimulus = new float[window.size()][Batch.SIZE];
    for (Batch batch : Batch.inOrder(frames.positions())) {
      window.gather(series, batch, stimulus);
      for (int cell = 0; cell < spikes.length; cell++) {
        batch.gather(residuals[cell], 0, spikes[cell]);
      }
      products.addTimesTransposed(spikes, stimulus, sums);
    }
    return filters(Blas.times(Floats.matrix(sums), whitening));
  }

  /** At most {@code count} directions of changed variance for one cell, the most changed first. */
  float[][] directions(int cell, int count) {
    DMatrixRMaj change = Blas.times(whitening, Blas.times(change(cell), whitening));
    // Pairs whose rows hold only noise are damped, or they would blur every direction.
    int size = window.size();
    double[] energies = new double[size];
    for (int i = 0; i < size * size; i++) {
      energies[i / size] += change.data[i] * change.data[i];
    }
    double noise = Arrays.stream(energies).sorted().toArray()[size / 4];
    double[] damping =
        Arrays.stream(energies)
            .map(energy -> energy > 0 ? Math.sqrt(Math.max(0.02, 1 - noise / energy)) : 0)
            .toArray();
    for (int i = 0; i < size * size; i++) {
      change.data[i] *= damping[i / size] * damping[i % size];
    }
    return filters(Blas.largest(Blas.gram(change, true), count).vectors());
  }

  /** The sum of residual * x x'. The frames with the usual residual cost one pass for all cells. */
  DMatrixRMaj change(int cell) {
    if (overAllFrames == null) {
      float[] ones = new float[frames.sequence().length()];
      Arrays.fill(ones, 1);
      overAllFrames =
          Floats.matrix(secondMoments(window, series, frames.positions(), ones, products));
    }
    float[] excesses = frames.residuals(cell);
    float usual = frames.usual(excesses);
    FloatLoops.add(excesses, -usual);
    int[] unusual = Arrays.stream(frames.positions()).filter(at -> excesses[at] != 0).toArray();
    DMatrixRMaj change = Floats.matrix(secondMoments(window, series, unusual, excesses, products));
    CommonOps_DDRM.addEquals(change, usual, overAllFrames);
    return change;
  }

  /** From directions in the whitened space. */
  private float[][] filters(DMatrixRMaj directions) {
    DMatrixRMaj unscaled = Blas.times(directions, whitening);
    float[][] filters = Floats.rows(unscaled);
    float[][] images = Floats.rows(Blas.times(unscaled, covariance));
    for (int i = 0; i < filters.length; i++) {
      float variance = FloatLoops.dot(filters[i], images[i]);
      FloatLoops.scale(filters[i], variance > 0 ? (float) (1 / Math.sqrt(variance)) : 0);
    }
    return filters;
  }

  /** The sum of weight * x x' over the positions, where x is the window. */
  static float[][] secondMoments(
      Window window, float[][] series, int[] positions, float[] weights, FloatProducts products) {
    List<Batch> batches = Batch.inOrder(positions);
    float[][] stimulus = new float[window.size()][Batch.SIZE];
    float[] some = new float[Batch.SIZE];
    return products.secondMoments(
        stimulus,
        some,
        batches.size(),
        part -> {
          window.gather(series, batches.get(part), stimulus);
          batches.get(part).gather(weights, 0, some);
        });
  }
}
