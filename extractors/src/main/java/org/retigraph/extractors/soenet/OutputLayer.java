package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.Collections;
import java.util.function.IntFunction;
import org.retigraph.extractors.FrameSize;

/** The last layer: it sums its energies over time and over each region of a grid. */
final class OutputLayer {
  private final Shape shape;
  private final FrameSize grid;
  private final Energies energies;
  private final float[][] columnSums;

  /** Each frame's share of the vector. */
  private final double[][] frameSums;

  OutputLayer(Shape shape, FrameSize grid) {
    this.shape = shape;
    this.grid = grid;
    energies = new Energies(shape);
    columnSums = new float[Shape.PATHS][shape.rowLength()];
    frameSums = new double[shape.frames()][Shape.PATHS * shape.channels() * grid.pixels()];
  }

  /** The vector, as (path, channel, row, column); the arguments are as for a hidden layer. */
  float[] describe(IntFunction<float[][]> volume, boolean slid) {
    Collections.rotate(Arrays.asList(frameSums), -1);
    double[] total = new double[frameSums[0].length];
    for (int t = shape.trimmed(); t < shape.frames() - shape.trimmed(); t++) {
      if (!(slid && shape.carriesOver(t))) {
        energies.compute(volume, t);
        sumRegions(frameSums[t]);
      }
      for (int i = 0; i < total.length; i++) {
        total[i] += frameSums[t][i];
      }
    }
    float[] values = new float[total.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) total[i];
    }
    return values;
  }

  private void sumRegions(double[] sums) {
    Arrays.fill(sums, 0);
    for (int y = 0; y < shape.height(); y++) {
      energies.addRow(y, columnSums);
      int gridRow = cell(y, shape.height(), grid.height());
      if (y + 1 == shape.height() || cell(y + 1, shape.height(), grid.height()) != gridRow) {
        moveColumnSums(gridRow, sums);
      }
    }
  }

  private void moveColumnSums(int gridRow, double[] sums) {
    int channels = shape.channels();
    int regions = grid.pixels();
    for (int path = 0; path < Shape.PATHS; path++) {
      for (int x = 0; x < shape.width(); x++) {
        int region = gridRow * grid.width() + cell(x, shape.width(), grid.width());
        for (int channel = 0; channel < channels; channel++) {
          sums[(path * channels + channel) * regions + region] +=
              columnSums[path][x * channels + channel];
        }
      }
      Arrays.fill(columnSums[path], 0);
    }
  }

  /** The cell that holds a sample's centre. */
  private static int cell(int sample, int samples, int cells) {
    return (int) ((2L * sample + 1) * cells / (2L * samples));
  }
}
