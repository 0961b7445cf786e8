package org.retigraph.pipeline.run;

import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.movie.GreyRange;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.util.RunLog;

/**
 * The screen that a model is trained for, to which other movies are fitted.
 *
 * @param title names the movie that set it, in a sentence
 */
public record Screen(String title, FrameSize size, Optional<FrameRate> rate) {
  /** Rates and shapes that differ by less than this share count as the same. */
  private static final double TOLERANCE = 0.02;

  /** Whether a movie at some rate would be shown at another speed. */
  public boolean differsInRate(Optional<FrameRate> other) {
    return rate.isPresent()
        && other.isPresent()
        && Math.abs(other.get().hertz() / rate.get().hertz() - 1) > TOLERANCE;
  }

  /** A movie at this size and rate, with a note if that takes resampling. */
  OpenMovie fit(OpenMovie opened, Optional<FrameRate> ownRate, RunLog log) {
    FrameSize own = opened.movie().size();
    if (!covers(own)) {
      throw new InputException(
          "The movie's frames have "
              + own
              + " pixels, but those of "
              + title
              + " have "
              + size
              + ", which is another shape. Check --movie-axes, or crop the movies to the same part"
              + " of the screen.");
    }
    if (own.equals(size) && !differsInRate(ownRate)) {
      return opened;
    }
    boolean retimed = differsInRate(ownRate);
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

  /** A single pixel is a full field, and so has any shape. */
  private boolean covers(FrameSize other) {
    double ratio =
        (double) other.width() * size.height() / ((double) other.height() * size.width());
    // The coarser movie's sides were rounded to whole pixels.
    int shortest =
        Math.min(Math.min(size.width(), size.height()), Math.min(other.width(), other.height()));
    return other.pixels() == 1
        || Math.abs(ratio - 1) <= Math.max(TOLERANCE, Math.min(0.1, 0.5 / shortest));
  }

  /**
   * Refuses a movie whose values seem to be on another scale than those that a model is trained on,
   * such as 0 to 1 against -1 to 1. It would be taken for a brighter or darker one.
   */
  public static void requireSameScale(
      GreyRange own, GreyRange trained, String trainedTitle, String key) {
    double width = trained.white() - trained.black();
    double low = (own.black() - trained.black()) / width;
    double high = (own.white() - trained.black()) / width;
    boolean oneSided = high - low > 1e-9 && (low > 0.45 || high < 0.55);
    if (oneSided || low < -0.5 || high > 1.5) {
      throw new InputException(
          "The movie runs from "
              + own.black()
              + " to "
              + own.white()
              + ", but "
              + trainedTitle
              + " has black at "
              + trained.black()
              + " and white at "
              + trained.white()
              + ". Set "
              + key
              + " to this movie's black and white: "
              + trained
              + " if it is on the same scale, or perhaps "
              + own
              + " if not.");
    }
  }

  /** Whether an array's values seem to be grey levels from 0 to 255, though they are not bytes. */
  public static boolean looksLikeGreyLevels(GreyRange range) {
    return range.black() >= 0 && range.white() > 16 && range.white() <= 255;
  }
}
