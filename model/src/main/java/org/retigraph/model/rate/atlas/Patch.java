package org.retigraph.model.rate.atlas;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;

/**
 * A rectangle of the squares into which a model bins the screen. Its places run row by row.
 *
 * @param firstRow among the squares, like {@code firstColumn}
 * @param squareHeight in the movie's pixels; the last square of the screen may be cut short
 * @param corner that of the {@link Display}, where square 0 begins
 */
public record Patch(
    int firstRow,
    int firstColumn,
    int rows,
    int columns,
    double squareHeight,
    double squareWidth,
    Optional<Corner> corner) {
  public Patch(
      int firstRow,
      int firstColumn,
      int rows,
      int columns,
      double squareHeight,
      double squareWidth) {
    this(firstRow, firstColumn, rows, columns, squareHeight, squareWidth, Optional.empty());
  }

  /** Another rectangle of the same squares. */
  private Patch at(int top, int left, int down, int across) {
    return new Patch(top, left, down, across, squareHeight, squareWidth, corner);
  }

  public int places() {
    return rows * columns;
  }

  /** In the movie's pixels, where the movie's own top is at -0.5. */
  public double top() {
    return firstRow * squareHeight + corner.orElse(Corner.OF_MOVIE).top();
  }

  public double left() {
    return firstColumn * squareWidth + corner.orElse(Corner.OF_MOVIE).left();
  }

  /** The middle of a place, in the movie's pixels. */
  public double row(int place, Display display) {
    double top = top() + Math.floorDiv(place, columns) * squareHeight;
    return (top + Math.min(top + squareHeight, display.top() + display.height())) / 2;
  }

  public double column(int place, Display display) {
    double left = left() + (place % columns) * squareWidth;
    return (left + Math.min(left + squareWidth, display.left() + display.width())) / 2;
  }

  /** The place of a square, or -1 if that lies outside. */
  int placeOf(int row, int column) {
    boolean inside =
        row >= firstRow
            && row < firstRow + rows
            && column >= firstColumn
            && column < firstColumn + columns;
    return inside ? (row - firstRow) * columns + column - firstColumn : -1;
  }

  /** Where one of its places lies in another patch, or -1. */
  int placeIn(Patch other, int place) {
    return other.placeOf(firstRow + place / columns, firstColumn + place % columns);
  }

  /** A matrix with a row for each of its places, on another patch; 0 where this one has none. */
  DMatrixRMaj crop(DMatrixRMaj byPlace, Patch other) {
    int width = byPlace.numCols;
    DMatrixRMaj cropped = new DMatrixRMaj(other.places(), width);
    for (int place = 0; place < other.places(); place++) {
      int own = other.placeIn(this, place);
      if (own >= 0) {
        System.arraycopy(byPlace.data, own * width, cropped.data, place * width, width);
      }
    }
    return cropped;
  }

  /** The part that lies in another patch too, or all of it if none does. */
  Patch overlap(Patch other) {
    int top = Math.max(firstRow, other.firstRow);
    int left = Math.max(firstColumn, other.firstColumn);
    int down = Math.min(firstRow + rows, other.firstRow + other.rows) - top;
    int across = Math.min(firstColumn + columns, other.firstColumn + other.columns) - left;
    boolean alike = squareHeight == other.squareHeight && squareWidth == other.squareWidth;
    return alike && down > 0 && across > 0 ? at(top, left, down, across) : this;
  }

  /** Grown to hold a square. */
  Patch holding(int row, int column) {
    int top = Math.min(firstRow, row);
    int left = Math.min(firstColumn, column);
    return at(
        top,
        left,
        Math.max(firstRow + rows, row + 1) - top,
        Math.max(firstColumn + columns, column + 1) - left);
  }

  /** At most so many squares each way, as nearly centred on a point of the movie as it allows. */
  Patch around(double row, double column, int most) {
    int down = Math.min(rows, most);
    int across = Math.min(columns, most);
    int top = (int) ((row - corner.orElse(Corner.OF_MOVIE).top()) / squareHeight) - down / 2;
    int left = (int) ((column - corner.orElse(Corner.OF_MOVIE).left()) / squareWidth) - across / 2;
    return at(
        Math.max(firstRow, Math.min(top, firstRow + rows - down)),
        Math.max(firstColumn, Math.min(left, firstColumn + columns - across)),
        down,
        across);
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
    return at(top, left, bottom - top, right - left);
  }
}
