package org.retigraph.model.rate.atlas;

/**
 * A rectangle of the squares into which a model bins the screen. Its places run row by row.
 *
 * @param firstRow among the squares, like {@code firstColumn}
 * @param squareHeight in the movie's pixels; the last square of the screen may be cut short
 */
public record Patch(
    int firstRow, int firstColumn, int rows, int columns, double squareHeight, double squareWidth) {
  public int places() {
    return rows * columns;
  }

  /** In the movie's pixels, where the screen's own top is at -0.5. */
  public double top() {
    return firstRow * squareHeight - 0.5;
  }

  public double left() {
    return firstColumn * squareWidth - 0.5;
  }

  /** The middle of a place, in the movie's pixels. */
  public double row(int place, Display display) {
    double top = top() + Math.floorDiv(place, columns) * squareHeight;
    return (top + Math.min(top + squareHeight, display.height() - 0.5)) / 2;
  }

  public double column(int place, Display display) {
    double left = left() + (place % columns) * squareWidth;
    return (left + Math.min(left + squareWidth, display.width() - 0.5)) / 2;
  }

  /** With a margin of some of the movie's pixels, as far as the screen goes. */
  Patch widened(double margin, Display display) {
    int down = (int) Math.ceil(margin / squareHeight);
    int across = (int) Math.ceil(margin / squareWidth);
    int top = Math.max(0, firstRow - down);
    int left = Math.max(0, firstColumn - across);
    int bottom = Math.min(firstRow + rows + down, (int) Math.ceil(display.height() / squareHeight));
    int right =
        Math.min(firstColumn + columns + across, (int) Math.ceil(display.width() / squareWidth));
    return new Patch(top, left, bottom - top, right - left, squareHeight, squareWidth);
  }
}
