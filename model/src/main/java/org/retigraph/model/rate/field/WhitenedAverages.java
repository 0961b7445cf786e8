package org.retigraph.model.rate.field;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Interruption;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.TrainingFrames;

/**
 * Spike-triggered averages of the part of each frame that the frame before does not foretell. A
 * slow movie would otherwise give averages whose noise is as smooth as a receptive field.
 */
final class WhitenedAverages {
  /** The cells that are worked on at once. */
  private static final int GROUP = 256;

  /** About the values in a frame's window: those of a whole batch then stay in the cache. */
  private static final int WINDOW = 512;

  private static final float MOST_PERSISTENCE = 0.95f;

  /** The median of the absolute value of a standard normal variable. */
  private static final float NORMAL_MEDIAN = 0.6745f;

  private final int inputs;
  private final TrainingFrames frames;
  private final float persistence;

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
    LagBins lags = frames.lags();
    int step = Math.max(1, WINDOW / (lags.lookback() + 1));
    for (int from = 0; from < cells.length; from += GROUP) {
      int[] group = Arrays.copyOfRange(cells, from, Math.min(cells.length, from + GROUP));
      List<Residuals> residuals = Arrays.stream(group).mapToObj(this::residuals).toList();
      float[][][] averages = new float[group.length][lags.count()][inputs];
      for (int first = 0; first < inputs; first += step) {
        int count = Math.min(step, inputs - first);
        float[][] signals =
            IntStream.range(first, first + count).mapToObj(signal).toArray(float[][]::new);
        float[][] sums = sums(residuals, signals);
        for (int c = 0; c < group.length; c++) {
          addByBin(sums[c], count, averages[c], first);
        }
      }
      for (int c = 0; c < group.length; c++) {
        visitor.accept(averages[c], group[c]);
      }
    }
  }

  /**
   * A cell's residuals in the training frames.
   *
   * @param usual see {@link TrainingFrames#usual}
   * @param unusual by batch, the indices of the frames that have another
   * @param excesses by batch, those frames' residuals less the usual one
   */
  private record Residuals(float usual, int[][] unusual, float[][] excesses) {}

  /** Filtering the spikes backwards in time is the same as filtering every input forwards. */
  private Residuals residuals(int cell) {
    float[] all = frames.residuals(cell);
    for (int at = 0; at + 1 < all.length; at++) {
      all[at] -= persistence * all[at + 1];
    }
    int[] positions = frames.positions();
    float usual = frames.usual(all);
    int batches = (positions.length + Batch.SIZE - 1) / Batch.SIZE;
    Residuals found = new Residuals(usual, new int[batches][], new float[batches][]);
    int[] unusual = new int[Batch.SIZE];
    float[] excesses = new float[Batch.SIZE];
    for (int b = 0; b < batches; b++) {
      int count = 0;
      for (int t = 0; t < Math.min(Batch.SIZE, positions.length - b * Batch.SIZE); t++) {
        unusual[count] = t;
        excesses[count] = all[positions[b * Batch.SIZE + t]] - usual;
        count += excesses[count] == 0 ? 0 : 1;
      }
      found.unusual[b] = Arrays.copyOf(unusual, count);
      found.excesses[b] = Arrays.copyOf(excesses, count);
    }
    return found;
  }

  /** By cell, the sum of residual times window. A window is by frame, oldest first, and signal. */
  private float[][] sums(List<Residuals> cells, float[][] signals) {
    float[] byFrame = new float[signals[0].length * signals.length];
    for (int at = 0; at < signals[0].length; at++) {
      for (int i = 0; i < signals.length; i++) {
        byFrame[at * signals.length + i] = signals[i][at];
      }
    }
    int[] positions = frames.positions();
    int lookback = frames.lags().lookback();
    int width = (lookback + 1) * signals.length;
    float[][] sums = new float[cells.size()][width];
    float[][] windows = new float[Batch.SIZE][width];
    float[] total = new float[width];
    float[] part = new float[width];
    for (int b = 0; b * Batch.SIZE < positions.length; b++) {
      Interruption.check();
      Arrays.fill(total, 0);
      for (int t = 0; t < Math.min(Batch.SIZE, positions.length - b * Batch.SIZE); t++) {
        int oldest = positions[b * Batch.SIZE + t] - lookback;
        System.arraycopy(byFrame, oldest * signals.length, windows[t], 0, width);
        FloatLoops.addScaled(total, 1, windows[t]);
      }
      for (int c = 0; c < sums.length; c++) {
        Residuals own = cells.get(c);
        float[][] picked = new float[own.unusual[b].length][];
        for (int i = 0; i < picked.length; i++) {
          picked[i] = windows[own.unusual[b][i]];
        }
        FloatLoops.combine(part, 0, picked, own.excesses[b]);
        FloatLoops.addScaled(part, own.usual, total);
        FloatLoops.addScaled(sums[c], 1, part);
      }
    }
    return sums;
  }

  /** Adds a window of some inputs, which begin at {@code first}, as {@link LagBins#gather} does. */
  private void addByBin(float[] window, int count, float[][] average, int first) {
    LagBins lags = frames.lags();
    for (int bin = 0; bin < average.length; bin++) {
      float factor = (float) (1 / Math.sqrt(lags.width(bin)));
      for (int lag = lags.edges()[bin]; lag < lags.edges()[bin + 1]; lag++) {
        for (int i = 0; i < count; i++) {
          average[bin][first + i] += factor * window[(lags.lookback() - lag) * count + i];
        }
      }
    }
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
