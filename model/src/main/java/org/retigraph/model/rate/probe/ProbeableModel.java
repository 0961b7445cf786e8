package org.retigraph.model.rate.probe;

import java.util.Optional;
import java.util.function.IntFunction;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.network.SharedFilters;

/** A rate model that can be taken apart by cell, so that each cell's field can be measured. */
public interface ProbeableModel extends RateModel {
  /** Empty if no cell was fitted. */
  Optional<Parts> parts();

  /**
   * The expected spikes, by cell and then by index in {@code positions}.
   *
   * @param series the inputs of its {@link #parts}, by input and position
   */
  float[][] rates(float[][] series, int[] positions);

  /**
   * What a model is made of. It is safe to share between threads.
   *
   * @param binning how features become inputs
   * @param lags all that any cell reads
   * @param cells makes a cell's own model anew; empty for a cell that only gets its mean rate
   * @param filters those that the cells share at every place, if there are such
   */
  record Parts(
      Binning binning,
      Past past,
      LagBins lags,
      IntFunction<Optional<CellModel>> cells,
      Optional<SharedFilters.Weights> filters) {}
}
