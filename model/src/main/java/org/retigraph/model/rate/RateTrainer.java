package org.retigraph.model.rate;

import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import org.retigraph.model.data.State;

/** Holds settings and fits all the cells of a recording at once. Immutable. */
public interface RateTrainer {
  /**
   * The earlier frames that a row must have, as in {@link RateModel#lookback}.
   *
   * @param frameRate in hertz: empty if it is unknown, and 0 for still images, which have no past
   */
  int lookback(OptionalDouble frameRate);

  /**
   * Fits a model on the caller's thread. The same examples and seed give the same model.
   *
   * @param progress is told the share of the fit that is done, which never falls and ends at 1
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  RateFit train(RateExamples examples, long seed, DoubleConsumer progress);

  /**
   * Rebuilds a model from its {@link RateModel#state()}.
   *
   * @throws org.retigraph.model.data.DataException if the state is not one of this trainer's
   */
  RateModel restore(State state);
}
