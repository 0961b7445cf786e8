package org.retigraph.model.rate.field;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.TrainingFrames;

/**
 * Spike-triggered averages of the part of each frame that the frame before does not foretell. A
 * slow movie would otherwise give averages whose noise is as smooth as a receptive field.
 */
final class WhitenedAverages {
  /** The cells, and the inputs, that are worked on at once. */
  private static final int GROUP = 256;

  private static final float MOST_PERSISTENCE = 0.95f;

  /** The median of the absolute value of a standard normal variable. */
  private static final float NORMAL_MEDIAN = 0.6745f;

  private final int inputs;
  private final TrainingFrames frames;
  private final float persistence;
  private final FloatProducts products = new FloatProducts();

  WhitenedAverages(float[][] series, TrainingFrames frames) {
    this.frames = frames;
    inputs = series.length;
    double across = 0;
    double within = 0;
    if (frames.lags().lookback() > 0) {
      for (float[] input : series) {
        for (int at : frames.positions()) {
          across += input[at] * input[at - 1];
          within += input[at] * input[at];
        }
      }
    }
    persistence = within > 0 ? (float) Math.max(0, Math.min(MOST_PERSISTENCE, across / within)) : 0;
  }

  /** The correlation of the inputs with themselves one frame earlier. */
  float persistence() {
    return persistence;
  }

  /**
   * Gives each of the cells with its average, by lag bin and input, on a scale of its own.
   *
   * @param signal what to average for each input, along the sequence
   */
  void forEach(int[] cells, IntFunction<float[]> signal, ObjIntConsumer<float[][]> visitor) {
    for (int from = 0; from < cells.length; from += GROUP) {
      int[] group = Arrays.copyOfRange(cells, from, Math.min(cells.length, from + GROUP));
      float[][] residuals = Arrays.stream(group).mapToObj(this::residuals).toArray(float[][]::new);
      float[][][] averages = new float[group.length][frames.lags().count()][inputs];
      for (int first = 0; first < inputs; first += GROUP) {
        int end = Math.min(inputs, first + GROUP);
        float[][][] sums =
            sums(residuals, IntStream.range(first, end).mapToObj(signal).toArray(float[][]::new));
        for (int bin = 0; bin < sums.length; bin++) {
          for (int c = 0; c < group.length; c++) {
            System.arraycopy(sums[bin][c], 0, averages[c][bin], first, end - first);
          }
        }
      }
      for (int c = 0; c < group.length; c++) {
        visitor.accept(averages[c], group[c]);
      }
    }
  }

  /** Filtering the spikes backwards in time is the same as filtering every input forwards. */
  private float[] residuals(int cell) {
    float[] residuals = frames.residuals(cell);
    for (int at = 0; at + 1 < residuals.length; at++) {
      residuals[at] -= persistence * residuals[at + 1];
    }
    return residuals;
  }

  /** By lag bin, cell and signal. */
  private float[][][] sums(float[][] residuals, float[][] signals) {
    LagBins lags = frames.lags();
    float[][][] sums = new float[lags.count()][residuals.length][signals.length];
    float[][] spikes = new float[residuals.length][Batch.SIZE];
    float[][] lagged = new float[signals.length][Batch.SIZE];
    float[] spare = new float[Batch.SIZE];
    for (Batch batch : Batch.inOrder(frames.positions())) {
      for (int c = 0; c < residuals.length; c++) {
        batch.gather(residuals[c], 0, spikes[c]);
      }
      for (int bin = 0; bin < lags.count(); bin++) {
        for (int i = 0; i < signals.length; i++) {
          lags.gather(signals[i], batch, bin, lagged[i], spare);
        }
        products.addTimesTransposed(spikes, lagged, sums[bin]);
      }
    }
    return sums;
  }

  /** Divides by the spread of the noise, which is read from the median: most values are noise. */
  static void toStandardScores(float[][] values) {
    int width = values[0].length;
    // An odd stride, as the sample should not keep to a few columns of a grid.
    int stride = (values.length * width / 2048) | 1;
    float[] sizes = new float[(values.length * width + stride - 1) / stride];
    int count = 0;
    for (int at = 0; at < values.length * width; at += stride) {
      float size = Math.abs(values[at / width][at % width]);
      if (size > 0) {
        sizes[count++] = size;
      }
    }
    Arrays.sort(sizes, 0, count);
    for (float[] row : values) {
      FloatLoops.scale(row, count > 0 ? NORMAL_MEDIAN / sizes[count / 2] : 0);
    }
  }
}
