package org.retigraph.model.rate.field;

import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.Window;

/** The inputs that were chosen for a population, their values, and where its cells look. */
public final class Survey {
  /**
   * The cells' fields on a lattice, whose inputs are numbered by place and then channel.
   *
   * @param binSize the side of a place, in steps of the features' grid
   * @param centres each place's row and column in the movie's pixels
   */
  public record Mosaic(
      Lattice lattice, int binSize, DMatrixRMaj centres, List<ReceptiveField> fields) {}

  private final Binning binning;
  private final float[][] series;
  private final Evidence evidence;
  private final Optional<Mosaic> mosaic;

  Survey(Binning binning, float[][] series, Evidence evidence, Optional<Mosaic> mosaic) {
    this.binning = binning;
    this.series = series;
    this.evidence = evidence;
    this.mosaic = mosaic;
  }

  public Binning binning() {
    return binning;
  }

  /** The inputs along the timeline, by input and position. The arrays are shared. */
  public float[][] series() {
    return series;
  }

  /** Empty if the features lie on no grid. */
  public Optional<Mosaic> mosaic() {
    return mosaic;
  }

  /** At most {@code most} pairs of an input and a lag bin, the likeliest to matter. */
  public Window window(LagBins lags, int most) {
    return evidence.window(lags, most);
  }

  Evidence evidence() {
    return evidence;
  }
}
