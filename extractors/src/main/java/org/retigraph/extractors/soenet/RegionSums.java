package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameSize;

/** The last layer's energies, summed over each region of a grid and then over time. */
final class RegionSums {
  private final Shape shape;
  private final FrameSize grid;

  /** The first column of each column of regions, and then the width. */
  private final int[] starts;

  /** Each frame's share of the vector. */
  private final double[][] frameSums;

  RegionSums(Shape shape, FrameSize grid) {
    this.shape = shape;
    this.grid = grid;
    starts = new int[grid.width() + 1];
    for (int x = 0; x < shape.width(); x++) {
      starts[cell(x, shape.width(), grid.width()) + 1] = x + 1;
    }
    frameSums = new double[shape.frames()][Shape.PATHS * shape.channels() * grid.pixels()];
  }

  /**
   * Moves to another window, and returns the frames whose sums must be made anew.
   *
   * @param slid whether the window is exactly one frame later than the one before
   */
  int[] begin(boolean slid) {
    Collections.rotate(Arrays.asList(frameSums), -1);
    int[] stale = summedFrames().filter(t -> !(slid && shape.carriesOver(t))).toArray();
    Arrays.stream(stale).forEach(t -> Arrays.fill(frameSums[t], 0));
    return stale;
  }

  private IntStream summedFrames() {
    return IntStream.range(shape.trimmed(), shape.frames() - shape.trimmed());
  }

  boolean endsRegions(int y) {
    return y + 1 == shape.height() || gridRow(y + 1) != gridRow(y);
  }

  /**
   * Adds sums over rows to frame t, and clears them.
   *
   * @param y one of those rows, which must all lie in one row of regions
   * @param columnSums as (path, column and channel), for some channels from {@code first} on
   */
  void take(int t, int y, Strip strip, int first, float[][] columnSums) {
    int channels = columnSums[0].length / strip.width();
    for (int path = 0; path < Shape.PATHS; path++) {
      for (int channel = 0; channel < channels; channel++) {
        int row = (path * shape.channels() + first + channel) * grid.height() + gridRow(y);
        for (int column = 0; column < grid.width(); column++) {
          double sum = 0;
          int to = Math.min(strip.to(), starts[column + 1] - strip.left());
          for (int x = Math.max(strip.from(), starts[column] - strip.left()); x < to; x++) {
            sum += columnSums[path][x * channels + channel];
          }
          frameSums[t][row * grid.width() + column] += sum;
        }
      }
      Arrays.fill(columnSums[path], 0);
    }
  }

  /** As (path, channel, row, column). */
  float[] vector() {
    double[] total = new double[frameSums[0].length];
    for (int t : summedFrames().toArray()) {
      Arrays.setAll(total, i -> total[i] + frameSums[t][i]);
    }
    float[] values = new float[total.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) total[i];
    }
    return values;
  }

  private int gridRow(int y) {
    return cell(y, shape.height(), grid.height());
  }

  /** The cell that holds a sample's centre. */
  private static int cell(int sample, int samples, int cells) {
    return (int) ((2L * sample + 1) * cells / (2L * samples));
  }
}
