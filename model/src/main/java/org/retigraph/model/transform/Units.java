package org.retigraph.model.transform;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Rows;

/**
 * Which columns share a unit, so that their sizes can be compared: one extractor's features do, a
 * plain table's columns do not.
 *
 * @param groups for each column, a number from 0 that it shares with those of the same unit
 * @param grid joins the columns that measure the same at neighbouring places
 */
public record Units(int[] groups, Edges grid) {
  /** Columns that have no places. */
  public Units(int[] groups) {
    this(groups, new Edges(new int[0], new int[0]));
  }

  /** Runs of columns, each run with a unit of its own. */
  public static Units ofRuns(int... widths) {
    return new Units(
        IntStream.range(0, widths.length)
            .flatMap(group -> IntStream.range(0, widths[group]).map(c -> group))
            .toArray());
  }

  public static Units allDifferent(int width) {
    return new Units(Rows.all(width));
  }

  /** Those of several copies of the columns, side by side. */
  Units repeated(int copies) {
    return new Units(
        IntStream.range(0, copies).flatMap(copy -> Arrays.stream(groups)).toArray(),
        new Edges(inEachCopy(grid.from(), copies), inEachCopy(grid.to(), copies)));
  }

  private int[] inEachCopy(int[] columns, int copies) {
    return IntStream.range(0, copies)
        .flatMap(copy -> Arrays.stream(columns).map(column -> copy * groups.length + column))
        .toArray();
  }

  /** For each column, the mean of the values in its group; 0 if it is alone there. */
  double[] meansOfShared(double[] values) {
    double[] sums = new double[Arrays.stream(groups).max().orElse(0) + 1];
    int[] sizes = new int[sums.length];
    for (int c = 0; c < groups.length; c++) {
      sums[groups[c]] += values[c];
      sizes[groups[c]]++;
    }
    return Arrays.stream(groups)
        .mapToDouble(group -> sizes[group] > 1 ? sums[group] / sizes[group] : 0)
        .toArray();
  }
}
