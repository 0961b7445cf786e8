package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.Collections;
import java.util.function.IntFunction;

/**
 * A layer before the last one. It pools its energies across channels, blurs and thins them, and
 * serves the result as the next layer's volume.
 */
final class HiddenLayer {

  private final Shape shape;
  private final Shape next;
  private final Energies energies;
  private final Taps blur;
  private final Pooling pooling;
  private final Lines lines;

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
    pooling = new Pooling(shape);
    lines = new Lines(next.width(), next.channels(), shape.variant());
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
        pooling.apply(energies, spatial[t]);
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
            lines.around(t * shape.step(), shape.frames(), frame -> spatial[frame][row]),
            served[slot][y]);
      }
    }
    return served[slot];
  }
}
