package org.retigraph.pipeline.input.movie;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.View;

/**
 * A part of each frame, written {@code TOP:BOTTOM,LEFT:RIGHT}. As in NumPy, pixels count from 0,
 * and the bottom row and the right column are the first that are left out.
 */
public record Crop(int top, int bottom, int left, int right) {
  private static final String RANGE = "(\\d{1,9})\\s*:\\s*(\\d{1,9})";
  private static final Pattern FORM = Pattern.compile(RANGE + "\\s*,\\s*" + RANGE);

  public Crop {
    if (top < 0 || left < 0 || bottom <= top || right <= left) {
      throw new IllegalArgumentException(
          "BOTTOM must be greater than TOP, and RIGHT greater than LEFT");
    }
  }

  public static Crop parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "write TOP:BOTTOM,LEFT:RIGHT in pixels, as in 100:500,200:600");
    }
    return new Crop(
        Integer.parseInt(parts.group(1)),
        Integer.parseInt(parts.group(2)),
        Integer.parseInt(parts.group(3)),
        Integer.parseInt(parts.group(4)));
  }

  public View of(FrameSize frame) {
    if (bottom > frame.height() || right > frame.width()) {
      throw new InputException(
          "movie.crop=%s reaches beyond the movie's %d rows and %d columns. Give the rows first, as TOP:BOTTOM,LEFT:RIGHT."
              .formatted(this, frame.height(), frame.width()));
    }
    return View.whole(frame)
        .then(
            new View.Step(
                new View.Span(top, bottom - top, bottom - top),
                new View.Span(left, right - left, right - left)));
  }

  @Override
  public String toString() {
    return top + ":" + bottom + "," + left + ":" + right;
  }
}
