package org.retigraph.extractors;

import java.util.List;

/** A separable linear map between images. */
public record ImageFilter(LineFilter horizontal, LineFilter vertical) {
  /** An image whose pixels are fetched one by one. */
  @FunctionalInterface
  public interface Pixels {
    float at(int row, int column);
  }

  public static ImageFilter areaMean(FrameSize from, FrameSize to) {
    return new ImageFilter(
        LineFilter.areaMean(from.width(), 0, from.width(), to.width()),
        LineFilter.areaMean(from.height(), 0, from.height(), to.height()));
  }

  /** As {@link LineFilter#resize}, keeping all of the image. */
  public static ImageFilter resize(FrameSize from, FrameSize to) {
    return new ImageFilter(
        LineFilter.resize(from.width(), to.width(), 0, to.width()),
        LineFilter.resize(from.height(), to.height(), 0, to.height()));
  }

  /** A Gaussian blur; {@code sigma} is in pixels. */
  public static ImageFilter gaussian(FrameSize size, double sigma) {
    return new ImageFilter(
        LineFilter.gaussian(size.width(), sigma), LineFilter.gaussian(size.height(), sigma));
  }

  /** An array of the size of this map's results. */
  public float[][] newResult() {
    return new float[vertical.outputs()][horizontal.outputs()];
  }

  /** Overwrites {@code result}; both it and the image are (row, column). */
  public void apply(float[][] image, float[][] result) {
    float[] line = new float[image[0].length];
    for (int row = 0; row < result.length; row++) {
      vertical.combine(row, image, line);
      horizontal.apply(line, result[row]);
    }
  }

  /** A new image from one that is held row by row in one array. */
  public float[] apply(float[] image) {
    if (image.length != horizontal.inputs() * vertical.inputs()) {
      throw new IllegalArgumentException(
          "expected "
              + horizontal.inputs()
              + " x "
              + vertical.inputs()
              + " pixels, got "
              + image.length);
    }
    float[][] rows = newResult();
    if (rows.length < vertical.inputs()) {
      // Shrinking reads each row about once, so a copy of the whole image would not pay.
      float[][] fourRows = new float[4][horizontal.inputs()];
      float[] line = new float[horizontal.inputs()];
      for (int row = 0; row < rows.length; row++) {
        vertical.combine(row, image, fourRows, line);
        horizontal.apply(line, rows[row]);
      }
    } else {
      apply(Scanlines.of(image, horizontal.inputs()), rows);
    }
    return Scanlines.joined(List.of(rows));
  }

  /** The mapped frame, row by row, with each value v changed to {@code (v - offset) / divisor}. */
  public float[] standardised(Frame frame, double offset, double divisor) {
    float[] values = apply(frame.pixels());
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) ((values[i] - offset) / divisor);
    }
    return values;
  }

  /** One pixel of the result. */
  public double at(Pixels image, int row, int column) {
    return vertical.at(row, y -> horizontal.at(column, x -> image.at(y, x)));
  }
}
