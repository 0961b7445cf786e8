package org.retigraph.extractors.pixels;

import java.util.Arrays;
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

  @Override
  public String toString() {
    return height + "," + width + (top == 0 && left == 0 ? "" : "," + top + "," + left);
  }
}
