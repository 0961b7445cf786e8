package org.retigraph.pipeline.stage.train;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Model;
import org.retigraph.model.data.State;

/** Fitted transforms and the model behind them: all that turns features into predictions. */
public interface Predictor {

  /** By output, its prediction in each of some frames, in the units of {@link Predictions}. */
  IntFunction<double[]> predict(Dataset data, int[] frames);

  /** The states of the transforms, in order, and last that of the model. */
  List<State> states();

  /**
   * The most earlier frames that a prediction depends on, besides those that the transforms read.
   */
  default int lookback() {
    return 0;
  }

  /** Each output's mean where it was trained; empty if the model does not keep them. */
  double[] means();

  /** As {@link Model#directions()}, on the transformed features. */
  default Optional<DMatrixRMaj> directions() {
    return Optional.empty();
  }
}
