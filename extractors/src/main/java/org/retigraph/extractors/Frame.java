package org.retigraph.extractors;

/**
 * One grey image. Nobody changes the pixels after construction, so frames can be kept and shared.
 *
 * @param pixels grey levels from 0 to 255, row by row from the top left
 */
public record Frame(int width, int height, float[] pixels) {
  public Frame {
    if (width < 1 || height < 1 || pixels.length != (long) width * height) {
      throw new IllegalArgumentException(
          pixels.length + " pixels do not fill a frame of " + width + " x " + height);
    }
  }

  public float at(int row, int column) {
    return pixels[row * width + column];
  }

  public FrameSize size() {
    return new FrameSize(width, height);
  }
}
