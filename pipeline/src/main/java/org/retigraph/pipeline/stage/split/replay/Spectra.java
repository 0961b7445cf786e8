package org.retigraph.pipeline.stage.split.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;

/**
 * The spatial spectra of a movie's frames, by which a clip is known when it is shown a little to
 * one side.
 *
 * @param stimuli for each stimulus, a table whose row t is frame t, by plane and then row by row
 */
record Spectra(List<Vectors> stimuli, FrameSize size) {
  /** In cycles across the screen. Finer detail changes too much at the edges of a shifted frame. */
  private static final int HIGHEST_FREQUENCY = 2;

  /** Whether a frame has enough places to be shifted. */
  boolean shiftable() {
    return Math.max(size.width(), size.height()) > 2 * HIGHEST_FREQUENCY;
  }

  /**
   * What a shift leaves alone: each frame's mean, and how its contrast is shared among the lowest
   * spatial frequencies. Each of these gets a variance of 1.
   */
  Sketches sketches(int[] frames) {
    DMatrixRMaj waves = waves();
    int width = 1 + waves.numRows / 2;
    DMatrixRMaj spectra = new DMatrixRMaj(Vectors.stacked(stimuli).count(), width);
    Vectors.stacked(stimuli)
        .select(frames)
        .forEachBlock(
            (block, first) -> {
              DMatrixRMaj grey = grey(block);
              for (int row : Rows.all(grey.numRows)) {
                spectra.set(frames[first + row], 0, removeMean(grey, row));
              }
              DMatrixRMaj parts = Blas.timesTransposed(grey, waves);
              double[] power = Dense.squaredLengths(grey);
              for (int row = 0; row < grey.numRows; row++) {
                for (int k = 1; k < width && power[row] > 0; k++) {
                  double cosine = parts.get(row, 2 * k - 2);
                  double sine = parts.get(row, 2 * k - 1);
                  spectra.set(
                      frames[first + row],
                      k,
                      Math.sqrt((cosine * cosine + sine * sine) / power[row]));
                }
              }
            });
    double[] deviations = Moments.of(Vectors.of(spectra).select(frames)).deviation();
    Vectors scaled =
        Vectors.of(
            Dense.scaleColumns(
                spectra, Arrays.stream(deviations).map(own -> own > 1e-6 ? 1 / own : 0).toArray()));
    List<Vectors> byStimulus = new ArrayList<>();
    int first = 0;
    for (Vectors stimulus : stimuli) {
      byStimulus.add(scaled.select(IntStream.range(first, first + stimulus.count()).toArray()));
      first += stimulus.count();
    }
    return new Sketches(byStimulus, frames);
  }

  /**
   * A cosine and a sine for each frequency, as rows. A screen of bars gets more of its one axis.
   */
  private DMatrixRMaj waves() {
    boolean bars = Math.min(size.width(), size.height()) == 1;
    int highest = bars ? 4 * HIGHEST_FREQUENCY : HIGHEST_FREQUENCY;
    int across = Math.min(highest, size.width() / 2);
    List<double[]> waves = new ArrayList<>();
    for (int v = 0; v <= Math.min(highest, size.height() / 2); v++) {
      for (int u = v == 0 ? 1 : -across; u <= across; u++) {
        double[] cosine = new double[size.pixels()];
        double[] sine = new double[size.pixels()];
        for (int at = 0; at < cosine.length; at++) {
          int row = at / size.width();
          double turns = (double) u * at / size.width() + (double) v * row / size.height();
          cosine[at] = Math.cos(2 * Math.PI * turns);
          sine[at] = Math.sin(2 * Math.PI * turns);
        }
        waves.addAll(List.of(cosine, sine));
      }
    }
    return new DMatrixRMaj(waves.toArray(double[][]::new));
  }

  private DMatrixRMaj grey(DMatrixRMaj planes) {
    DMatrixRMaj grey = new DMatrixRMaj(planes.numRows, size.pixels());
    for (int row = 0; row < planes.numRows; row++) {
      for (int plane = 0; plane < planes.numCols; plane += grey.numCols) {
        for (int at = 0; at < grey.numCols; at++) {
          grey.data[row * grey.numCols + at] += planes.unsafe_get(row, plane + at);
        }
      }
    }
    return grey;
  }

  private static double removeMean(DMatrixRMaj frames, int row) {
    double sum = 0;
    for (int at = row * frames.numCols; at < (row + 1) * frames.numCols; at++) {
      sum += frames.data[at];
    }
    double mean = sum / frames.numCols;
    for (int at = row * frames.numCols; at < (row + 1) * frames.numCols; at++) {
      frames.data[at] -= mean;
    }
    return mean;
  }
}
