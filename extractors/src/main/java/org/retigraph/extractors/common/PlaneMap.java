package org.retigraph.extractors.common;

import org.retigraph.extractors.Frame;

/** A separable linear map between images that are held as (row, column). */
public record PlaneMap(BandMatrix horizontal, BandMatrix vertical) {
  /** An image whose pixels are fetched one by one. */
  @FunctionalInterface
  public interface Pixels {
    float at(int row, int column);
  }

  /** An array of the size of this map's results. */
  public float[][] newResult() {
    return new float[vertical.outputs()][horizontal.outputs()];
  }

  /** Overwrites {@code result} and leaves {@code image} unchanged. */
  public void apply(float[][] image, float[][] result) {
    float[] line = new float[image[0].length];
    for (int row = 0; row < result.length; row++) {
      vertical.combine(row, image, line);
      horizontal.apply(line, result[row]);
    }
  }

  /** The mapped frame, row by row, with each value v changed to {@code (v - offset) / divisor}. */
  public float[] standardised(Frame frame, double offset, double divisor) {
    float[][] rows = newResult();
    apply(Rows.of(frame), rows);
    int width = horizontal.outputs();
    float[] values = new float[rows.length * width];
    for (int y = 0; y < rows.length; y++) {
      for (int x = 0; x < width; x++) {
        values[y * width + x] = (float) ((rows[y][x] - offset) / divisor);
      }
    }
    return values;
  }

  /** One pixel of the result. */
  public double at(Pixels image, int row, int column) {
    return vertical.at(row, y -> horizontal.at(column, x -> image.at(y, x)));
  }
}
