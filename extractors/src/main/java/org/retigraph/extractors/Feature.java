package org.retigraph.extractors;

import org.jspecify.annotations.Nullable;

/**
 * What one element of a vector measures. Start from {@link #named} and add what is known.
 *
 * @param lag frames before the newest one, which is lag 0
 * @param region the part of the frame that it reads
 * @param channel features of one channel differ only in where, when or which way they look
 * @param polarity +1 if it grows with brightness, -1 if with darkness, 0 if with neither
 * @param direction the gradient or motion that it prefers
 * @param cell its place in a keypoint's descriptor, for features that move with a keypoint
 */
public record Feature(
    String name,
    @Nullable Integer lag,
    @Nullable Region region,
    @Nullable String channel,
    int polarity,
    @Nullable Direction direction,
    @Nullable DescriptorCell cell) {

  /** A box in the movie's pixels, by its centre; the top left pixel's centre is row 0, column 0. */
  public record Region(double row, double column, double height, double width) {
    /** One cell of a grid that tiles the frame evenly. */
    public static Region ofGrid(FrameSize frame, FrameSize grid, int row, int column) {
      double height = (double) frame.height() / grid.height();
      double width = (double) frame.width() / grid.width();
      return new Region((row + 0.5) * height - 0.5, (column + 0.5) * width - 0.5, height, width);
    }
  }

  /** A unit vector: x rightwards, y downwards, t forwards; in a descriptor, the keypoint's axes. */
  public record Direction(double x, double y, double t) {}

  /** Cell (x, y, t), from 0, in the descriptor of the vector's keypoint number {@code keypoint}. */
  public record DescriptorCell(int keypoint, int x, int y, int t) {}

  public Feature {
    if (name.isBlank() || (lag != null && lag < 0) || polarity < -1 || polarity > 1) {
      throw new IllegalArgumentException(
          "a feature needs a name, a lag of 0 or more, and a polarity of -1, 0 or 1");
    }
  }

  public static Feature named(String name) {
    return new Feature(name, null, null, null, 0, null, null);
  }

  /** Without its name and its region. Features that differ only in place become equal. */
  public Feature anywhere() {
    return new Feature("anywhere", lag, null, channel, polarity, direction, cell);
  }

  /** At one cell of a grid that tiles the frame evenly, whose row and column end its name. */
  public Feature at(FrameSize frame, FrameSize grid, int row, int column) {
    return withName(name + "_y" + row + "_x" + column)
        .withRegion(Region.ofGrid(frame, grid, row, column));
  }

  public Feature withName(String name) {
    return new Feature(name, lag, region, channel, polarity, direction, cell);
  }

  public Feature withLag(int lag) {
    return new Feature(name, lag, region, channel, polarity, direction, cell);
  }

  public Feature withRegion(Region region) {
    return new Feature(name, lag, region, channel, polarity, direction, cell);
  }

  public Feature withChannel(String channel) {
    return new Feature(name, lag, region, channel, polarity, direction, cell);
  }

  public Feature withPolarity(int polarity) {
    return new Feature(name, lag, region, channel, polarity, direction, cell);
  }

  public Feature withDirection(Direction direction) {
    return new Feature(name, lag, region, channel, polarity, direction, cell);
  }

  public Feature withCell(DescriptorCell cell) {
    return new Feature(name, lag, region, channel, polarity, direction, cell);
  }
}
