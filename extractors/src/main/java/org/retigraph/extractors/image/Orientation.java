package org.retigraph.extractors.image;

import java.util.Optional;
import org.retigraph.extractors.FrameSize;

/**
 * How a stored picture is turned or mirrored for showing: first transposed, then flipped.
 *
 * @param mirrored whether left and right change places
 * @param upturned whether top and bottom do
 */
public record Orientation(boolean transposed, boolean mirrored, boolean upturned) {
  public static final Orientation UPRIGHT = new Orientation(false, false, false);

  /** From the orientation tag of TIFF and EXIF. Viewers pass over values other than 1 to 8. */
  public static Orientation ofTag(int tag) {
    return tag < 1 || tag > 8
        ? UPRIGHT
        : new Orientation(tag > 4, tag % 4 >= 2, tag % 4 == 3 || tag % 4 == 0);
  }

  /**
   * From a video's display matrix (a, b, u, c, d, v, ...), which takes the point (x, y) to (a x + c
   * y, b x + d y). Empty if it turns the picture by other than right angles.
   */
  public static Optional<Orientation> ofMatrix(int[] matrix) {
    double straight = Math.hypot(matrix[0], matrix[4]);
    double across = Math.hypot(matrix[1], matrix[3]);
    if (Math.min(straight, across) > 0.01 * Math.max(straight, across)) {
      return Optional.empty();
    }
    return Optional.of(
        across > straight
            ? new Orientation(true, matrix[3] < 0, matrix[1] < 0)
            : new Orientation(false, matrix[0] < 0, matrix[4] < 0));
  }

  public FrameSize shown(FrameSize stored) {
    return transposed
        ? new FrameSize(/* width= */ stored.height(), /* height= */ stored.width())
        : stored;
  }

  /** For each pixel as it is shown, its index as it is stored; both run row by row. */
  public int[] sources(FrameSize stored) {
    FrameSize shown = shown(stored);
    int[] sources = new int[shown.pixels()];
    for (int row = 0, at = 0; row < shown.height(); row++) {
      int y = upturned ? shown.height() - 1 - row : row;
      for (int column = 0; column < shown.width(); column++) {
        int x = mirrored ? shown.width() - 1 - column : column;
        sources[at++] = transposed ? x * stored.width() + y : y * stored.width() + x;
      }
    }
    return sources;
  }
}
