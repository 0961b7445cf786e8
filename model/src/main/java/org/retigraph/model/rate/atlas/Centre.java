package org.retigraph.model.rate.atlas;

import java.util.Optional;

/**
 * A Gaussian fitted to a receptive field, in the movie's pixels. Under bars it has only the one
 * coordinate and the one width that they can show.
 *
 * @param angle of the major axis, in degrees from rightwards towards downwards, from 0 up to 180
 * @param fit the share of the map's sum of squares that it explains
 */
public record Centre(
    Optional<Double> row,
    Optional<Double> column,
    double sigmaMajor,
    Optional<Double> sigmaMinor,
    Optional<Double> angle,
    double fit) {
  /** The standard deviation of the round Gaussian of the same area. */
  public double sigma() {
    return Math.sqrt(sigmaMajor * sigmaMinor.orElse(sigmaMajor));
  }

  /** Twice {@link #sigma}. */
  public double diameter() {
    return 2 * sigma();
  }

  Centre moved(double down, double across) {
    return new Centre(
        row.map(y -> y + down), column.map(x -> x + across), sigmaMajor, sigmaMinor, angle, fit);
  }

  double distanceTo(Centre other) {
    return Math.hypot(
        row.orElse(0.0) - other.row.orElse(0.0), column.orElse(0.0) - other.column.orElse(0.0));
  }

  /** The Gaussian at a place, as a share of its peak. */
  double height(double atRow, double atColumn) {
    double y = atRow - row.orElse(atRow);
    double x = atColumn - column.orElse(atColumn);
    double turn = Math.toRadians(angle.orElse(0.0));
    double along = (x * Math.cos(turn) + y * Math.sin(turn)) / sigmaMajor;
    double across = (y * Math.cos(turn) - x * Math.sin(turn)) / sigmaMinor.orElse(sigmaMajor);
    return Math.exp(-(along * along + across * across) / 2);
  }
}
