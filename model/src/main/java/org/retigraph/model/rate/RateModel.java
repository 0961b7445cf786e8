package org.retigraph.model.rate;

import java.util.List;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/** Predicts the firing rates of a population. Immutable, and safe to share between threads. */
public interface RateModel {
  int cells();

  /** The number of features that it takes. */
  int width();

  /**
   * The earlier frames that a row must have. Rates read no others than the rows asked for and these
   * frames before each, but a rate may depend on all the earlier ones among them.
   */
  int lookback();

  /** Each cell's spikes in a frame of one trial, on average in training; 0 if never observed. */
  double[] meanRates();

  /** The cells that had too few spikes to be fitted, ascending. They get their mean rates. */
  int[] silentCells();

  /**
   * The expected spikes in one trial, as a new array by cell and then by position in {@code rows}.
   *
   * @param stimuli one table for each stimulus, whose row t describes frame t
   * @param rows numbered through all stimuli in turn; look-back wraps round within a stimulus
   * @throws org.retigraph.model.data.DataException if a table has another width than in training
   */
  float[][] rates(List<Vectors> stimuli, int[] rows);

  /** All that was learned; {@link RateTrainer#restore} rebuilds the model from it. */
  State state();
}
