package org.retigraph.extractors.soenet;

import java.util.Arrays;

/** Makes a frame of the next layer's input: pools energies across channels, blurs and thins. */
final class Pooling {
  /** After layer 1, each block of 100 energies is pooled into 10 channels. */
  private static final int POOLED = 10;

  private final Shape shape;
  private final Shape next;
  private final Taps blur;
  private final Lines lines;
  private final float[][] paths;

  /** The next layer's channel for each (path, channel) of this one. */
  private final int[][] targets;

  /** One frame after pooling across channels, at full size. */
  private final float[][] pooled;

  Pooling(Shape shape) {
    this.shape = shape;
    next = shape.next();
    blur = Shape.blurAfter(shape.layer());
    lines = new Lines(shape.width(), next.channels(), shape.variant());
    paths = new float[Shape.PATHS][shape.rowLength()];
    targets = new int[Shape.PATHS][shape.channels()];
    for (int j = 0; j < Shape.PATHS * shape.channels(); j++) {
      targets[j / shape.channels()][j % shape.channels()] =
          shape.layer() == 1 ? j : j / (POOLED * POOLED) * POOLED + j % POOLED;
    }
    pooled = new float[shape.height()][shape.width() * next.channels()];
  }

  /** Overwrites {@code result}, which is (row, column and channel) in the next layer's shape. */
  void apply(Energies energies, float[][] result) {
    for (int y = 0; y < shape.height(); y++) {
      poolChannels(energies, y);
    }
    blurInSpace(result);
  }

  private void poolChannels(Energies energies, int y) {
    energies.row(y, paths);
    float[] row = pooled[y];
    Arrays.fill(row, 0);
    float share = shape.layer() == 1 ? 1 : 1f / POOLED;
    int channels = shape.channels();
    int nextChannels = next.channels();
    for (int path = 0; path < Shape.PATHS; path++) {
      float[] source = paths[path];
      int[] target = targets[path];
      for (int x = 0; x < shape.width(); x++) {
        for (int channel = 0; channel < channels; channel++) {
          row[x * nextChannels + target[channel]] += share * source[x * channels + channel];
        }
      }
    }
  }

  private void blurInSpace(float[][] result) {
    float[] down = new float[pooled[0].length];
    float[] across = new float[down.length];
    int channels = next.channels();
    for (int y = 0; y < next.height(); y++) {
      blur.apply(lines.around(y * shape.step(), shape.height(), row -> pooled[row]), down);
      blur.apply(lines.along(down, blur.reach()), across);
      for (int x = 0; x < next.width(); x++) {
        System.arraycopy(across, x * shape.step() * channels, result[y], x * channels, channels);
      }
    }
  }
}
