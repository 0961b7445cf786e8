package org.retigraph.extractors.soenet;

import java.util.stream.IntStream;
import org.retigraph.extractors.FrameSize;

/** The size of the volume that enters a layer. Layers count from 1. */
record Shape(int layer, int frames, int height, int width, int channels, Variant variant) {
  static final int WINDOW = 42;

  /** Ten directions, each rectified into two signs. */
  static final int PATHS = 2 * OrientedFilters.DIRECTIONS;

  static Shape ofInput(FrameSize size) {
    return new Shape(1, WINDOW, size.height(), size.width(), 1, Variant.PUBLISHED);
  }

  /** The frames that the local preset needs in order to filter one. */
  static Shape ofLocalInput(FrameSize size) {
    return new Shape(1, 2 * Variant.LOCAL_REACH + 1, size.height(), size.width(), 1, Variant.LOCAL);
  }

  Shape next() {
    int step = step();
    return new Shape(
        layer + 1,
        (frames + step - 1) / step,
        (height + step - 1) / step,
        (width + step - 1) / step,
        layer == 1 ? PATHS : 2 * channels,
        variant);
  }

  /** The blur between a layer and the next, on all three axes. */
  static Taps blurAfter(int layer) {
    return Taps.gaussian(1 / (Math.sqrt(3) * Math.pow(0.7, layer)));
  }

  /** The next layer gets one sample in this many, on all three axes. */
  int step() {
    return variant == Variant.LOCAL ? 1 : Math.max(1, layer - 1);
  }

  /** The floats in a row, which is ordered (column, channel). */
  int rowLength() {
    return width * channels;
  }

  /** How many frames at each end are left out of the layer's sums. */
  int trimmed() {
    return frames < Taps.LENGTH ? 0 : Taps.REACH;
  }

  /**
   * Whether the layer's output at frame t equals that at t + 1 in the window before: neither may
   * feel the zeros beyond the window, through any of the filters and blurs on the way.
   */
  boolean carriesOver(int t) {
    int reach =
        layer * Taps.REACH
            + IntStream.range(1, layer).map(earlier -> blurAfter(earlier).reach()).sum();
    return t >= reach && t + 1 + reach < frames;
  }
}
