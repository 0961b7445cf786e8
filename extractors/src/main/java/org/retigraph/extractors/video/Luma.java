package org.retigraph.extractors.video;

/** The grey level that each value of 8-bit luma stands for, as FFmpeg's scaler rounds it. */
final class Luma {
  private static final float[] FULL = new float[256];
  private static final float[] LIMITED = new float[256];

  static {
    for (int value = 0; value < 256; value++) {
      FULL[value] = value;
      LIMITED[value] = level(stretched(value));
    }
  }

  private Luma() {}

  /** Limited range runs from 16 to 235. */
  static float stretched(int value) {
    return (value - 16) * 255f / 219;
  }

  /** The nearest whole level from 0 to 255. */
  static float level(float value) {
    return Math.max(0, Math.min(255, Math.round(value)));
  }

  /** Writes a row's levels into an image from {@code first} on. */
  static void convert(byte[] row, boolean fullRange, float[] image, int first) {
    float[] levels = fullRange ? FULL : LIMITED;
    for (int x = 0; x < row.length; x++) {
      image[first + x] = levels[row[x] & 0xff];
    }
  }
}
