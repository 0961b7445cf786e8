package org.retigraph.model.rate.atlas;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;

/**
 * The stimulus as a model sees it.
 *
 * @param height in the movie's pixels, like {@code width}
 * @param hasRows whether the stimulus can tell a field's row: it cannot if it has under three, or
 *     if all its rows are alike, as in upright bars or a full-field flicker
 * @param planes their names; one, which is empty, for a grey movie
 * @param lagEdges lag bin b holds the frames from {@code lagEdges[b]} up to the next edge
 * @param pixelSize in micrometres on the retina
 * @param corner from where the height and width count; if empty, from the movie's own corner
 */
public record Display(
    double height,
    double width,
    boolean hasRows,
    boolean hasColumns,
    List<String> planes,
    int[] lagEdges,
    Optional<Double> pixelSize,
    Optional<Corner> corner) {
  public Display(
      double height,
      double width,
      boolean hasRows,
      boolean hasColumns,
      List<String> planes,
      int[] lagEdges,
      Optional<Double> pixelSize) {
    this(height, width, hasRows, hasColumns, planes, lagEdges, pixelSize, Optional.empty());
  }

  public Display {
    planes = List.copyOf(planes);
    if (planes.isEmpty() || lagEdges.length < 2 || !Rows.ascending(lagEdges)) {
      throw new IllegalArgumentException("a display needs a plane and ascending lags");
    }
  }

  public double top() {
    return corner.orElse(Corner.OF_MOVIE).top();
  }

  public double left() {
    return corner.orElse(Corner.OF_MOVIE).left();
  }

  /** 2 for a picture, 1 for bars, and 0 for a full field. */
  public int dimensions() {
    return (hasRows ? 1 : 0) + (hasColumns ? 1 : 0);
  }

  /** The number of lag bins, which is 1 for still images. */
  public int bins() {
    return lagEdges.length - 1;
  }

  public int binWidth(int bin) {
    return lagEdges[bin + 1] - lagEdges[bin];
  }

  /** The middle of each lag bin, in frames. */
  public double[] lags() {
    return IntStream.range(0, bins())
        .mapToDouble(bin -> (lagEdges[bin] + lagEdges[bin + 1] - 1) / 2.0)
        .toArray();
  }

  /**
   * Turns weights on a model's lag bins, by plane and then bin, into weights on each of the bins'
   * frames. The result is by plane and bin.
   */
  float[][] perFrame(double[] course) {
    float[][] courses = new float[planes.size()][bins()];
    for (int step = 0; step < course.length; step++) {
      int bin = step % bins();
      courses[step / bins()][bin] = (float) (course[step] / Math.sqrt(binWidth(bin)));
    }
    return courses;
  }

  /** The inverse of {@link #perFrame}. */
  double[] perBin(float[][] courses) {
    return IntStream.range(0, planes.size() * bins())
        .mapToDouble(
            step -> courses[step / bins()][step % bins()] * Math.sqrt(binWidth(step % bins())))
        .toArray();
  }
}
