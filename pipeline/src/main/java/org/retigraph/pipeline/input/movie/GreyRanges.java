package org.retigraph.pipeline.input.movie;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * Settles which of an array's values are black and white, and refuses a range that hides the movie.
 */
final class GreyRanges {
  /** Bytes that never pass this are the states of binary or ternary noise, not shades of black. */
  private static final int MOST_STATE = 2;

  private GreyRanges() {}

  /** {@code judged} picks from each frame the values that count. */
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
        return GreyRange.EIGHT_BIT;
      }
      clipped += given.map(range -> Arrays.stream(row).filter(range::clips).count()).orElse(0L);
    }
    double spread = values.getMax() - values.getMin();
    if (bytes && spread == 0) {
      return GreyRange.EIGHT_BIT;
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
}
