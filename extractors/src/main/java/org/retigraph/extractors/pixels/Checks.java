package org.retigraph.extractors.pixels;

import java.util.Arrays;
import java.util.Optional;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.View;

/**
 * The checks of a checkerboard, or bars, in pixels. They are written {@code HEIGHT,WIDTH}, or
 * {@code HEIGHT,WIDTH,TOP,LEFT} if the frame's edge cuts the first ones.
 *
 * @param top the row at which a whole check begins
 * @param left the column at which one does
 */
public record Checks(int height, int width, int top, int left) {
  public Checks {
    if (top < 0 || left < 0 || top >= height || left >= width) {
      throw new IllegalArgumentException(
          "checks need a height and a width, and a whole one must begin within one check of the"
              + " top left corner");
    }
  }

  public static Checks parse(String text) {
    if (!text.matches("\\d{1,8}(\\s*,\\s*\\d{1,8})((\\s*,\\s*\\d{1,8}){2})?")) {
      throw new IllegalArgumentException(
          "write a check's height and width in pixels, as in 40,40, and then perhaps the row and"
              + " the column at which a whole one begins");
    }
    int[] given = Arrays.stream(text.split("\\s*,\\s*")).mapToInt(Integer::parseInt).toArray();
    int[] all = Arrays.copyOf(given, 4);
    return new Checks(all[0], all[1], all[2], all[3]);
  }

  /** One value for each check of a frame. */
  public View of(FrameSize frame) {
    return View.whole(frame)
        .then(
            new View.Step(
                View.Span.tiling(frame.height(), height, top),
                View.Span.tiling(frame.width(), width, left)));
  }

  /** The same checks in the pixels of a cropped or shrunk frame; empty if those straddle them. */
  public Optional<Checks> seenIn(View view) {
    Feature.Region first = view.inFrame(new Feature.Region(0, 0, 1, 1));
    // The last shrunk pixel may be cut short, so the length is taken before shrinking.
    int shrinking = first.height() * first.width() > 1 ? 1 : 0;
    FrameSize size =
        new View(view.frame(), view.steps().subList(0, view.steps().size() - shrinking)).size();
    int[] down = along(height, top, first.row(), first.height(), size.height());
    int[] across = along(width, left, first.column(), first.width(), size.width());
    return down.length == 0 || across.length == 0
        ? Optional.empty()
        : Optional.of(new Checks(down[0], across[0], down[1], across[1]));
  }

  /** The side and the offset along one axis, given the middle and the size of the first pixel. */
  private static int[] along(int side, int offset, double middle, double pixel, int length) {
    int step = (int) Math.round(pixel);
    int shift = Math.floorMod(offset - (int) Math.round(middle - pixel / 2 + 0.5), side);
    boolean single = (shift == 0 ? side : shift) >= length;
    if (single || side == 1) {
      return new int[] {single ? (length + step - 1) / step : 1, 0};
    }
    return side % step == 0 && shift % step == 0
        ? new int[] {side / step, shift / step}
        : new int[0];
  }

  /** Checks that were found in a crop, in the pixels of the whole frame. */
  public Checks inFrameOf(View crop) {
    Feature.Region first = crop.inFrame(new Feature.Region(top, left, 1, 1));
    FrameSize count = of(crop.size()).size();
    int down = side(height, count.height(), crop.size().height(), crop.frame().height());
    int across = side(width, count.width(), crop.size().width(), crop.frame().width());
    return new Checks(
        down,
        across,
        count.height() == 1 ? 0 : (int) first.row() % down,
        count.width() == 1 ? 0 : (int) first.column() % across);
  }

  /**
   * With no edge along an axis, they are bars that span the frame. One edge in a crop does not tell
   * their size, so single pixels are kept.
   */
  private static int side(int found, int count, int seen, int whole) {
    if (count == 1) {
      return whole;
    }
    return count == 2 && seen < whole ? 1 : found;
  }

  @Override
  public String toString() {
    return height + "," + width + (top == 0 && left == 0 ? "" : "," + top + "," + left);
  }
}
