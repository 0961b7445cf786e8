package org.retigraph.pipeline.input.movie;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/**
 * The stored values that stand for black and for white, written {@code LOW,HIGH}.
 *
 * <p>A given range is refused if the movie fills under 1 % of it, or spans ten times as much with a
 * quarter of its values clipped.
 */
public record GreyRange(double black, double white) {
  public static final GreyRange EIGHT_BIT = new GreyRange(0, 255);

  /** Bytes that never pass this are the states of binary or ternary noise, not shades of black. */
  private static final int MOST_STATE = 2;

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

  /**
   * Settles which of an array's values are black and white, and refuses a range that hides the
   * movie.
   *
   * @param judged picks from each frame the values that count
   */
  static GreyRange of(
      Source source,
      OrientedArray array,
      UnaryOperator<double[]> judged,
      boolean bytes,
      Optional<GreyRange> given,
      RunLog log) {
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    long clipped = 0;
    for (Iterator<double[]> rows = array.rows(); rows.hasNext(); ) {
      double[] row = judged.apply(rows.next());
      values.combine(Arrays.stream(row).summaryStatistics());
      if (bytes && values.getMax() > MOST_STATE) {
        return EIGHT_BIT;
      }
      clipped += given.map(range -> Arrays.stream(row).filter(range::clips).count()).orElse(0L);
    }
    double spread = values.getMax() - values.getMin();
    if (bytes && spread == 0) {
      return EIGHT_BIT;
    }
    // A frozen, uniform movie has no range of its own; it is black.
    GreyRange range =
        given.orElseGet(
            () ->
                new GreyRange(
                    values.getMin(), Math.max(values.getMax(), Math.nextUp(values.getMin()))));
    double width = range.white() - range.black();
    String extremes = " runs from " + values.getMin() + " to " + values.getMax();
    boolean flat = spread > 0 && spread < 0.01 * width;
    // A few wild pixels are what a given range is for; this many mean another unit.
    if (flat || (spread > 10 * width && clipped > values.getCount() / 4)) {
      throw new InputException(
          source
              + extremes
              + ", which is "
              + (flat ? "all one grey" : "largely clipped")
              + " under movie.range="
              + range
              + ". Set movie.range to its values of black and white.");
    }
    if (clipped > 0) {
      log.note("The movie" + extremes + "; values outside movie.range=" + range + " were clipped.");
    }
    return range;
  }

  boolean clips(double value) {
    return value < black || value > white;
  }

  /** The grey level, from 0 to 255. */
  float level(double value) {
    // Math.min and Math.max cost several times as much, for the sake of NaN, which never gets here.
    double level = (value - black) * 255 / (white - black);
    return (float) (level < 0 ? 0 : level > 255 ? 255 : level);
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
