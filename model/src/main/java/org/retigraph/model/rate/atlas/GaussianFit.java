package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Lbfgs;

/** Fits an elliptical Gaussian to a map by least squares. */
public final class GaussianFit {
  /** A Gaussian that explains less of the map's sum of squares is no account of it. */
  private static final double LEAST_FIT = 0.5;

  /** Keeps a field round where the map cannot tell, as when it lies in a single square. */
  private static final double ROUNDNESS = 1e-3;

  /** The parameters. The exponent is -(u^2 + v^2) / 2, where u = a y + b x and v = c x. */
  private static final int HEIGHT = 0;

  private static final int ROW = 1;
  private static final int COLUMN = 2;
  private static final int LOG_A = 3;
  private static final int B = 4;
  private static final int LOG_C = 5;

  private final Patch patch;
  private final Display display;

  /** The places in squares, and the map scaled to a length of 1. */
  private final double[] ys;

  private final double[] xs;
  private final double[] map;
  private final double[] best;

  /** Takes a map whose centre is positive. */
  GaussianFit(double[] values, Patch patch, Display display) {
    this.patch = patch;
    this.display = display;
    ys = byPlace(place -> patch.row(place, display) / patch.squareHeight());
    xs = byPlace(place -> patch.column(place, display) / patch.squareWidth());
    double length = Math.sqrt(Dense.dot(values, values));
    map = byPlace(place -> values[place] / length);
    int peak = Rows.largest(smoothed(map, patch), 1)[0];
    double[] start = {map[peak], ys[peak], xs[peak], 0, 0, 0};
    best = Lbfgs.minimise(this::loss, start, 200, 1e-7).x();
  }

  /**
   * The Gaussian that fits a map whose centre is positive, if one does.
   *
   * @param values row by row
   * @param rows the places' middles in the movie's pixels, evenly spaced, like {@code columns}
   */
  public static Optional<Centre> onGrid(double[] values, double[] rows, double[] columns) {
    double down = rows[1] - rows[0];
    double across = columns[1] - columns[0];
    // The grid is fitted as a screen of its own, and then put back in its place.
    Patch patch = new Patch(0, 0, rows.length, columns.length, down, across);
    Display screen =
        new Display(
            rows.length * down,
            columns.length * across,
            true,
            true,
            List.of(""),
            new int[] {0, 1},
            Optional.empty());
    return new GaussianFit(values, patch, screen)
        .centre()
        .map(
            own -> own.moved(rows[0] - patch.row(0, screen), columns[0] - patch.column(0, screen)));
  }

  private double[] byPlace(IntToDoubleFunction value) {
    return IntStream.range(0, patch.places()).mapToDouble(value).toArray();
  }

  /** 1 if a map's strongest spot is positive, and otherwise -1. */
  static int sign(double[] map, Patch patch) {
    double[] smooth = smoothed(map, patch);
    return smooth[Rows.largest(Arrays.stream(smooth).map(Math::abs).toArray(), 1)[0]] < 0 ? -1 : 1;
  }

  /** Each place with half of each of its four neighbours. */
  private static double[] smoothed(double[] map, Patch patch) {
    double[] smooth = map.clone();
    for (int place = 0; place < map.length; place++) {
      if (place % patch.columns() > 0) {
        smooth[place] += map[place - 1] / 2;
        smooth[place - 1] += map[place] / 2;
      }
      if (place >= patch.columns()) {
        smooth[place] += map[place - patch.columns()] / 2;
        smooth[place - patch.columns()] += map[place] / 2;
      }
    }
    return smooth;
  }

  private double loss(double[] p, double[] gradient) {
    double a = Math.exp(p[LOG_A]);
    double c = Math.exp(p[LOG_C]);
    double stretch = p[LOG_A] - p[LOG_C];
    Arrays.fill(gradient, 0);
    gradient[LOG_A] = 2 * ROUNDNESS * stretch;
    gradient[LOG_C] = -2 * ROUNDNESS * stretch;
    gradient[B] = 2 * ROUNDNESS * p[B];
    double loss = ROUNDNESS * (stretch * stretch + p[B] * p[B]);
    for (int i = 0; i < map.length; i++) {
      double y = ys[i] - p[ROW];
      double x = xs[i] - p[COLUMN];
      double u = a * y + p[B] * x;
      double v = c * x;
      double bell = Math.exp(-(u * u + v * v) / 2);
      double error = p[HEIGHT] * bell - map[i];
      double pull = 2 * error * p[HEIGHT] * bell;
      loss += error * error;
      gradient[HEIGHT] += 2 * error * bell;
      gradient[ROW] += pull * u * a;
      gradient[COLUMN] += pull * (u * p[B] + v * c);
      gradient[LOG_A] -= pull * u * a * y;
      gradient[B] -= display.dimensions() == 2 ? pull * u * x : 0;
      gradient[LOG_C] -= pull * v * v;
    }
    return Double.isNaN(loss) ? Double.POSITIVE_INFINITY : loss;
  }

  /** The Gaussian at each place, with a peak of 1. */
  double[] weights() {
    return byPlace(
        i -> {
          double x = xs[i] - best[COLUMN];
          double u = Math.exp(best[LOG_A]) * (ys[i] - best[ROW]) + best[B] * x;
          return Math.exp(-(u * u + Math.pow(Math.exp(best[LOG_C]) * x, 2)) / 2);
        });
  }

  /** Empty if the fit is poor, or if it is centred off the map or is too broad for it. */
  Optional<Centre> centre() {
    double[] bell = weights();
    double fit = Math.pow(Dense.dot(bell, map), 2) / Dense.dot(bell, bell);
    double a = Math.exp(best[LOG_A]);
    double c = Math.exp(best[LOG_C]);
    double height = patch.squareHeight();
    double width = patch.squareWidth();
    double yy = unbinned((best[B] * best[B] + c * c) / (a * a * c * c), height);
    double xx = unbinned(1 / (c * c), width);
    double xy = -best[B] / (a * c * c) * height * width;
    double row = best[ROW] * height;
    double column = best[COLUMN] * width;
    if (!(fit >= LEAST_FIT && best[HEIGHT] > 0)
        || (display.hasRows() && !within(row - patch.top(), yy, patch.rows() * height))
        || (display.hasColumns() && !within(column - patch.left(), xx, patch.columns() * width))) {
      return Optional.empty();
    }
    if (display.dimensions() == 1) {
      return Optional.of(
          new Centre(
              Optional.of(row).filter(unused -> display.hasRows()),
              Optional.of(column).filter(unused -> display.hasColumns()),
              display.hasRows() ? sigma(yy, height) : sigma(xx, width),
              Optional.empty(),
              Optional.empty(),
              fit));
    }
    double spread = Math.hypot((xx - yy) / 2, xy);
    return Optional.of(
        new Centre(
            Optional.of(row),
            Optional.of(column),
            sigma((xx + yy) / 2 + spread, width),
            Optional.of(sigma((xx + yy) / 2 - spread, width)),
            Optional.of((Math.toDegrees(Math.atan2(2 * xy, xx - yy)) / 2 + 180) % 180),
            fit));
  }

  /** A variance in squares, in pixels and less what averaging over a square's pixels added. */
  private static double unbinned(double variance, double side) {
    return variance * side * side - (side * side - 1) / 12;
  }

  /** Nothing narrower than one square, evenly filled, can be told from it. */
  private static double sigma(double variance, double side) {
    return Math.sqrt(Math.max(variance, side * side / 12));
  }

  private static boolean within(double offset, double variance, double extent) {
    return offset >= 0 && offset <= extent && variance <= extent * extent / 4;
  }
}
