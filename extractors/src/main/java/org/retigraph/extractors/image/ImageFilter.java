package org.retigraph.extractors.image;

import org.retigraph.extractors.FrameSize;

/** A separable linear filter on row-major images of one size. */
public record ImageFilter(LineFilter horizontal, LineFilter vertical) {
  public static ImageFilter areaMean(FrameSize from, FrameSize to) {
    return new ImageFilter(
        LineFilter.areaMean(from.width(), to.width()),
        LineFilter.areaMean(from.height(), to.height()));
  }

  /** A Gaussian blur; {@code sigma} is in pixels. */
  public static ImageFilter gaussian(FrameSize size, double sigma) {
    return new ImageFilter(
        LineFilter.gaussian(size.width(), sigma), LineFilter.gaussian(size.height(), sigma));
  }

  /** Returns a new image and leaves the given one unchanged. */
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
    return horizontal.across(vertical.down(image, horizontal.inputs()));
  }
}
