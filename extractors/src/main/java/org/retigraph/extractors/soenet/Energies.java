package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.retigraph.extractors.Feature;

/**
 * One frame of a layer's output: oriented responses, split by sign, squared, and divided by their
 * total at the pixel plus {@link Variant#semisaturation}.
 */
final class Energies {
  private final Shape shape;
  private final OrientedFilters filters;
  private final float[][][] responses;

  /** The sum of all squared responses, as (row, column). */
  private final float[][] totals;

  private final float[] squares;
  private final float[] gains;
  private double frameTotal;

  Energies(Shape shape) {
    this.shape = shape;
    filters = new OrientedFilters(shape);
    responses = new float[shape.height()][OrientedFilters.DIRECTIONS][shape.rowLength()];
    totals = new float[shape.height()][shape.width()];
    squares = new float[shape.rowLength()];
    gains = new float[shape.rowLength()];
  }

  /** Moves to frame t of a volume. */
  void compute(IntFunction<float[][]> volume, int t) {
    frameTotal = 0;
    filters.apply(volume, t, new Band(0, shape.height()), y -> responses[y], this::total);
  }

  private void total(int y) {
    Arrays.fill(squares, 0);
    addSquares(responses[y], squares);
    sumChannels(squares, totals[y]);
    frameTotal += sum(totals[y]);
  }

  static double sum(float[] row) {
    double sum = 0;
    for (float value : row) {
      sum += value;
    }
    return sum;
  }

  /** Sets each column's sum, from a row that is ordered (column, channel). */
  static void sumChannels(float[] row, float[] sums) {
    int channels = row.length / sums.length;
    for (int x = 0; x < sums.length; x++) {
      float sum = 0;
      for (int channel = 0; channel < channels; channel++) {
        sum += row[x * channels + channel];
      }
      sums[x] = sum;
    }
  }

  /** Adds the squares of a row's responses in all directions. */
  static void addSquares(float[][] responses, float[] sums) {
    for (int direction = 0; direction < OrientedFilters.DIRECTIONS; direction += 2) {
      addSquares(sums, responses[direction], responses[direction + 1]);
    }
  }

  private static void addSquares(float[] sums, float[] first, float[] second) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += first[i] * first[i] + second[i] * second[i];
    }
  }

  /** Names a path and gives its direction. A third derivative is negative on a rising edge. */
  static Feature feature(int path, String suffix) {
    int direction = path % OrientedFilters.DIRECTIONS;
    boolean positive = path < OrientedFilters.DIRECTIONS;
    return Feature.named((positive ? "pos" : "neg") + "_dir" + direction + "_" + suffix)
        .withDirection(OrientedFilters.direction(direction, positive ? -1 : 1));
  }

  /** Overwrites {@code paths} with what {@link #addRow} would add. */
  void row(int y, float[][] paths) {
    for (float[] path : paths) {
      Arrays.fill(path, 0);
    }
    addRow(y, paths);
  }

  /**
   * Adds the energies of row y to {@code sums}, which is (path, column and channel). Paths 0 to 9
   * are the directions' positive parts, and 10 to 19 their negative parts.
   */
  void addRow(int y, float[][] sums) {
    double added =
        shape.variant().semisaturation(frameTotal / ((double) shape.width() * shape.height()));
    int channels = shape.channels();
    for (int x = 0; x < shape.width(); x++) {
      Arrays.fill(gains, x * channels, (x + 1) * channels, gain(totals[y][x] + added));
    }
    addParts(responses[y], gains, sums);
  }

  /** A black frame has no energy to share. The quarter undoes the doubling in {@link #addPart}. */
  private static float gain(double divisor) {
    return divisor < Float.MIN_NORMAL ? 0 : (float) (0.25 / divisor);
  }

  /** Replaces each pixel's total energy by the factor that {@link #addParts} takes. */
  static void toGains(float[] totals, double semisaturation) {
    for (int x = 0; x < totals.length; x++) {
      totals[x] = gain(totals[x] + semisaturation);
    }
  }

  /** Adds a row's energies to the sums of their paths. */
  static void addParts(float[][] responses, float[] gains, float[][] sums) {
    for (int direction = 0; direction < OrientedFilters.DIRECTIONS; direction++) {
      addPart(responses[direction], 1, gains, sums[direction]);
      addPart(responses[direction], -1, gains, sums[OrientedFilters.DIRECTIONS + direction]);
    }
  }

  /** r + |r| is twice max(r, 0), and far quicker: Math.max has to mind NaN and -0. */
  private static void addPart(float[] responses, float sign, float[] gains, float[] sums) {
    for (int i = 0; i < responses.length; i++) {
      float part = responses[i] + sign * Math.abs(responses[i]);
      sums[i] += part * part * gains[i];
    }
  }
}
