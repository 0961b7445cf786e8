package org.retigraph.model.rate.field;

import org.retigraph.model.rate.input.Lattice;

/** The round Gaussian that best matches a receptive field, in steps of its lattice. */
public record Extent(double row, double column, double sigma) {
  /** A narrower Gaussian lies on one place alone. */
  private static final double NARROWEST = 0.8;

  private static final double WIDEST = 12;
  private static final double STEP = 1.15;
  private static final int ROUNDS = 3;

  /**
   * From a field's power at each place, less that of the noise. Power does not cancel between the
   * lobes of a field that is tuned to direction.
   */
  static Extent of(Lattice lattice, float[] power, int peak) {
    Extent best = new Extent(lattice.row(peak), lattice.column(peak), NARROWEST);
    for (int round = 0; round < ROUNDS; round++) {
      double most = Double.NEGATIVE_INFINITY;
      for (int k = 0; NARROWEST * Math.pow(STEP, k) < WIDEST; k++) {
        Extent tried = best.withSigma(NARROWEST * Math.pow(STEP, k));
        double match = tried.match(lattice, power);
        if (match <= most) {
          break;
        }
        most = match;
        best = tried;
      }
      best = best.centred(lattice, power);
    }
    return best;
  }

  Extent withSigma(double other) {
    return new Extent(row, column, other);
  }

  /** The square of a place's distance from the centre, in standard deviations. */
  double squaredDistance(Lattice lattice, int place) {
    double down = lattice.row(place) - row;
    double across = lattice.column(place) - column;
    return (down * down + across * across) / (sigma * sigma);
  }

  /** The Gaussian's square at a place, or 0 where that is negligible. */
  private double power(Lattice lattice, int place) {
    double square = squaredDistance(lattice, place);
    return square < 9 ? Math.exp(-square) : 0;
  }

  private double match(Lattice lattice, float[] power) {
    double product = 0;
    double squares = Double.MIN_NORMAL;
    for (int place = 0; place < power.length; place++) {
      double own = power(lattice, place);
      product += own * power[place];
      squares += own * own;
    }
    return product / Math.sqrt(squares);
  }

  private Extent centred(Lattice lattice, float[] power) {
    double total = 0;
    double down = 0;
    double across = 0;
    Extent around = withSigma(2 * sigma);
    for (int place = 0; place < power.length; place++) {
      double weight = around.power(lattice, place) * Math.max(0, power[place]);
      total += weight;
      down += weight * lattice.row(place);
      across += weight * lattice.column(place);
    }
    return total > 0 ? new Extent(down / total, across / total, sigma) : this;
  }
}
