package org.retigraph.extractors;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One image. Nobody changes the pixels after construction, so frames can be kept and shared.
 *
 * @param pixels grey levels from 0 to 255, row by row from the top left
 * @param planes each colour plane in the same form; a grey frame's only plane is its pixels
 */
public record Frame(int width, int height, float[] pixels, List<float[]> planes) {
  public Frame {
    if (width < 1 || height < 1 || pixels.length != (long) width * height) {
      throw new IllegalArgumentException(
          pixels.length + " pixels do not fill a frame of " + width + " x " + height);
    }
    if (planes.isEmpty() || planes.stream().anyMatch(plane -> plane.length != pixels.length)) {
      throw new IllegalArgumentException("a frame needs a plane, and each plane must fill it");
    }
    planes = List.copyOf(planes);
  }

  /** A grey frame. */
  public Frame(int width, int height, float[] pixels) {
    this(width, height, pixels, List.of(pixels));
  }

  public float at(int row, int column) {
    return pixels[row * width + column];
  }

  public FrameSize size() {
    return new FrameSize(width, height);
  }

  /** One plane as a grey frame. */
  public Frame plane(int index) {
    return new Frame(width, height, planes.get(index));
  }

  /** The frame after one map of images, applied to its grey and to each of its planes. */
  public Frame map(FrameSize size, UnaryOperator<float[]> map) {
    float[] grey = map.apply(pixels);
    return new Frame(
        size.width(),
        size.height(),
        grey,
        planes.size() == 1 ? List.of(grey) : planes.stream().map(map).toList());
  }
}
