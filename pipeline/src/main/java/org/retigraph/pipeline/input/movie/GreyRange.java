package org.retigraph.pipeline.input.movie;

import java.util.List;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/** The stored values that stand for black and for white, written {@code LOW,HIGH}. */
public record GreyRange(double black, double white) {
  public static final GreyRange EIGHT_BIT = new GreyRange(0, 255);

  public GreyRange {
    if (!(black < white)) {
      throw new IllegalArgumentException("the first value must be below the second");
    }
  }

  public static GreyRange parse(String text) {
    List<String> ends = Names.parse(text).list();
    if (ends.size() != 2) {
      throw new IllegalArgumentException("write the values of black and white, as in -1,1");
    }
    return new GreyRange(Values.decimal(ends.get(0)), Values.decimal(ends.get(1)));
  }

  boolean clips(double value) {
    return value < black || value > white;
  }

  /** The grey level, from 0 to 255. */
  float level(double value) {
    return (float) Math.max(0, Math.min(255, (value - black) * 255 / (white - black)));
  }

  @Override
  public String toString() {
    return black + "," + white;
  }

  /**
   * Refuses a movie of this range if it seems to be on another scale than the one that a model is
   * trained on, such as 0 to 1 against -1 to 1. It would be taken for a brighter or darker one.
   *
   * @param title names the training movie, in a sentence
   */
  public void requireScaleOf(GreyRange trained, String title) {
    double width = trained.white - trained.black;
    double low = (black - trained.black) / width;
    double high = (white - trained.black) / width;
    boolean oneSided = high - low > 1e-9 && (low > 0.45 || high < 0.55);
    if (oneSided || low < -0.5 || high > 1.5) {
      throw new InputException(
          "The movie runs from "
              + black
              + " to "
              + white
              + ", but "
              + title
              + " has black at "
              + trained.black
              + " and white at "
              + trained.white
              + ". Set movie.range to this movie's black and white: "
              + trained
              + " if it is on the same scale, or perhaps "
              + this
              + " if not.");
    }
  }

  /** Whether an array's values seem to be grey levels from 0 to 255, though they are not bytes. */
  public boolean looksLikeGreyLevels() {
    return black >= 0 && white > 16 && white <= 255;
  }
}
