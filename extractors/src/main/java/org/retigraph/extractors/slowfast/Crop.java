package org.retigraph.extractors.slowfast;

import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.LineFilter;

/** One axis of the network's view: the shorter side is resized to 256, and the middle 256 kept. */
record Crop(int pixels, int resized) {
  static final int SIDE = 256;

  static Crop of(int pixels, FrameSize size) {
    long resized = (long) SIDE * pixels / Math.min(size.width(), size.height());
    if (resized > Integer.MAX_VALUE) {
      throw new InputException(
          "Frames of " + size + " are too narrow for slowfast. Check the axes.");
    }
    return new Crop(pixels, (int) resized);
  }

  private int offset() {
    return (int) Math.rint((resized - SIDE) / 2.0);
  }

  LineFilter matrix() {
    return LineFilter.resize(pixels, resized, offset(), SIDE);
  }

  /** A length in the crop, in the movie's pixels. */
  double length(double inCrop) {
    return inCrop * pixels / resized;
  }

  /** The centre of one of the crop's pixels, in the movie's pixels. */
  double position(int inCrop) {
    return length(offset() + inCrop + 0.5) - 0.5;
  }
}
