package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.Collections;
import java.util.function.IntFunction;

/**
 * A layer before the last one. It pools its energies across channels, blurs and thins them, and
 * serves the result as the next layer's volume.
 */
final class HiddenLayer {
  /** After layer 1, each block of 100 energies is pooled into 10 channels. */
  private static final int POOLED = 10;

  private final Shape shape;
  private final Shape next;
  private final Energies energies;
  private final Taps blur;
  private final Lines wideLines;
  private final Lines thinLines;
  private final float[][] paths;

  /** The next layer's channel for each (path, channel) of this one. */
  private final int[][] targets;

  /** One frame after pooling across channels, at full size. */
  private final float[][] pooled;

  /** Every frame, blurred and thinned in space. */
  private final float[][][] spatial;

  /** The last 13 frames that the next layer asked for, by frame modulo 13. */
  private final float[][][] served;

  private final int[] servedFrame = new int[Taps.LENGTH];

  HiddenLayer(Shape shape) {
    this.shape = shape;
    next = shape.next();
    energies = new Energies(shape);
    blur = Shape.blurAfter(shape.layer());
    wideLines = new Lines(shape.width(), next.channels());
    thinLines = new Lines(next.width(), next.channels());
    paths = new float[Shape.PATHS][shape.rowLength()];
    targets = new int[Shape.PATHS][shape.channels()];
    for (int j = 0; j < Shape.PATHS * shape.channels(); j++) {
      targets[j / shape.channels()][j % shape.channels()] =
          shape.layer() == 1 ? j : j / (POOLED * POOLED) * POOLED + j % POOLED;
    }
    pooled = new float[shape.height()][shape.width() * next.channels()];
    spatial = new float[shape.frames()][next.height()][next.rowLength()];
    served = new float[Taps.LENGTH][next.height()][next.rowLength()];
  }

  /** The floats that a layer holds beside its {@link Energies}. */
  static long floats(Shape shape) {
    Shape next = shape.next();
    return (long) shape.height() * shape.width() * next.channels()
        + (long) (shape.frames() + Taps.LENGTH) * next.height() * next.rowLength();
  }

  /**
   * Takes in a window's volume.
   *
   * @param slid whether the window is exactly one frame later than the one before
   */
  void update(IntFunction<float[][]> volume, boolean slid) {
    Collections.rotate(Arrays.asList(spatial), -1);
    Arrays.fill(servedFrame, -1);
    for (int t = 0; t < shape.frames(); t++) {
      if (!(slid && shape.carriesOver(t))) {
        energies.compute(volume, t);
        for (int y = 0; y < shape.height(); y++) {
          poolChannels(y);
        }
        blurInSpace(spatial[t]);
      }
    }
  }

  private void poolChannels(int y) {
    for (float[] path : paths) {
      Arrays.fill(path, 0);
    }
    energies.addRow(y, paths);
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
      blur.apply(wideLines.around(y * shape.step(), shape.height(), row -> pooled[row]), down);
      blur.apply(wideLines.along(down), across);
      for (int x = 0; x < next.width(); x++) {
        System.arraycopy(across, x * shape.step() * channels, result[y], x * channels, channels);
      }
    }
  }

  /** Frame t of the next layer's volume; valid until one 13 or more frames away is asked for. */
  float[][] frame(int t) {
    int slot = t % Taps.LENGTH;
    if (servedFrame[slot] != t) {
      servedFrame[slot] = t;
      for (int y = 0; y < next.height(); y++) {
        int row = y;
        blur.apply(
            thinLines.around(t * shape.step(), shape.frames(), frame -> spatial[frame][row]),
            served[slot][y]);
      }
    }
    return served[slot];
  }
}
