package org.retigraph.extractors.soenet;

import java.util.function.IntFunction;

/**
 * Gathers the 13 lines that {@link Taps} reads, along any axis. Outside the volume they hold zeros
 * or repeat its border. A result is valid until the next call.
 */
final class Lines {
  private final int channels;
  private final boolean repeatsBorders;
  private final float[] zeros;
  private final float[][] gathered = new float[Taps.LENGTH][];
  private final float[][] shifted;

  /** For rows that are ordered (column, channel). */
  Lines(int width, int channels, Variant variant) {
    this.channels = channels;
    repeatsBorders = variant.repeatsBorders();
    zeros = new float[width * channels];
    shifted = new float[Taps.LENGTH][zeros.length];
  }

  /** The rows round number {@code centre}, of {@code count} rows or frames. */
  float[][] around(int centre, int count, IntFunction<float[]> row) {
    for (int k = 0; k < Taps.LENGTH; k++) {
      int index = centre + k - Taps.REACH;
      int inside = Math.max(0, Math.min(count - 1, index));
      gathered[k] = index == inside || repeatsBorders ? row.apply(inside) : zeros;
    }
    return gathered;
  }

  /**
   * A row shifted by up to {@code reach} columns each way. Copying costs less than a loop that is
   * not vectorised.
   */
  float[][] along(float[] row, int reach) {
    shifted[Taps.REACH] = row;
    for (int k = 1; k <= reach && k * channels < row.length; k++) {
      int step = k * channels;
      System.arraycopy(row, step, shifted[Taps.REACH + k], 0, row.length - step);
      System.arraycopy(row, 0, shifted[Taps.REACH - k], step, row.length - step);
    }
    if (repeatsBorders) {
      repeatBorders(row);
    }
    return shifted;
  }

  private void repeatBorders(float[] row) {
    int last = row.length - channels;
    for (int k = 1; k <= Taps.REACH; k++) {
      for (int at = 0; at < Math.min(k * channels, row.length); at += channels) {
        System.arraycopy(row, 0, shifted[Taps.REACH - k], at, channels);
        System.arraycopy(row, last, shifted[Taps.REACH + k], last - at, channels);
      }
    }
  }
}
