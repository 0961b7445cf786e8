package org.retigraph.pipeline.run.open;

import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.input.movie.GreyRange;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.util.RunLog;

/**
 * The screen that a model is trained for, to which other movies are fitted.
 *
 * @param title names the movie that set it, in a sentence
 * @param range a saved model's black and white, on whose scale a movie must be; empty if the user
 *     gives the movie its own
 */
public record Screen(
    String title, FrameSize size, Optional<FrameRate> rate, Optional<GreyRange> range) {
  /** Rates and shapes that differ by less than this share count as the same. */
  private static final double TOLERANCE = 0.02;

  /** Whether a movie at one rate would be shown at another speed at the other. */
  public static boolean differ(Optional<FrameRate> rate, Optional<FrameRate> other) {
    return rate.isPresent()
        && other.isPresent()
        && Math.abs(other.get().hertz() / rate.get().hertz() - 1) > TOLERANCE;
  }

  /** A movie at this size and rate, with a note if that takes resampling. */
  OpenMovie fit(OpenMovie opened, Optional<FrameRate> ownRate, RunLog log) {
    FrameSize own = opened.movie().size();
    if (!covers(opened.movie())) {
      throw new InputException(
          "The movie's frames have "
              + own
              + " pixels, but those of "
              + title
              + " have "
              + size
              + ", which is another shape. Check --movie-axes, or crop the movies to the same part"
              + " of the screen."
              + (isFlattened(own)
                  ? " If its frames were flattened, add --set movie.frame-shape="
                      + size.height()
                      + ","
                      + size.width()
                      + "."
                  : ""));
    }
    boolean retimed = differ(rate, ownRate);
    if (own.equals(size) && !retimed) {
      return opened;
    }
    log.note(
        "To match "
            + title
            + ", the movie was resampled"
            + (own.equals(size)
                ? ""
                : " from " + own + " to " + size + " pixels, as if it covered the same screen")
            + (retimed
                ? (own.equals(size) ? "" : ", and")
                    + " from "
                    + ownRate.orElseThrow()
                    + " to "
                    + rate.orElseThrow()
                    + " Hz, at which its frames are now counted"
                : "")
            + ".");
    return opened.resampled(size, ownRate, retimed ? rate : ownRate);
  }

  /**
   * A full field has any shape, and bars have any length. Other pictures would be distorted on a
   * screen of another shape, and nothing says which part of them it shows.
   */
  private boolean covers(Movie movie) {
    FrameSize own = movie.size();
    if (hasShapeOf(own)) {
      return true;
    }
    if (!isBars(size)) {
      return (isBars(own) && !isFlattened(own)) || isUniform(movie, true, true);
    }
    return isUniform(movie, size.width() == 1, size.height() == 1);
  }

  private static boolean isBars(FrameSize frame) {
    return Math.min(frame.width(), frame.height()) == 1;
  }

  /** As many bars as the screen has pixels are more likely to be those pixels. */
  private boolean isFlattened(FrameSize other) {
    return isBars(other) && !isBars(size) && other.pixels() == size.pixels();
  }

  /** Whether no frame varies along its rows, or down its columns, or either, as asked. */
  private static boolean isUniform(Movie movie, boolean across, boolean down) {
    int width = movie.size().width();
    try (FrameReader reader = movie.open()) {
      for (int frame = 0; frame < movie.frameCount(); frame++) {
        for (float[] plane : reader.next().planes()) {
          for (int at = 0; at < plane.length; at++) {
            if ((across && plane[at] != plane[at - at % width])
                || (down && plane[at] != plane[at % width])) {
              return false;
            }
          }
        }
      }
    }
    return true;
  }

  private boolean hasShapeOf(FrameSize other) {
    double ratio =
        (double) other.width() * size.height() / ((double) other.height() * size.width());
    // The coarser movie's sides were rounded to whole pixels.
    int shortest =
        Math.min(Math.min(size.width(), size.height()), Math.min(other.width(), other.height()));
    return Math.abs(ratio - 1) <= Math.max(TOLERANCE, Math.min(0.1, 0.5 / shortest));
  }
}
