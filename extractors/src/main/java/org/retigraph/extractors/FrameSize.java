package org.retigraph.extractors;

/** The size of a frame in pixels. */
public record FrameSize(int width, int height) {
  /** Twice an 8K frame. */
  private static final int MOST_PIXELS = 1 << 26;

  public FrameSize {
    if (width < 1 || height < 1 || (long) width * height > MOST_PIXELS) {
      throw new InputException(
          "Frames of "
              + width
              + " x "
              + height
              + " pixels cannot be used: a frame holds from 1 to "
              + MOST_PIXELS
              + " pixels. Check the axes, or scale the movie down.");
    }
  }

  public int pixels() {
    return width * height;
  }

  /** The size of this shape whose longer side is at most {@code longest}; never an enlargement. */
  public FrameSize boundedBy(int longest) {
    double scale = Math.min(1, (double) longest / Math.max(width, height));
    return new FrameSize(
        (int) Math.max(1, Math.round(width * scale)),
        (int) Math.max(1, Math.round(height * scale)));
  }

  @Override
  public String toString() {
    return width + " x " + height;
  }
}
