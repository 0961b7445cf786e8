package org.retigraph.pipeline.saved.learned;

import java.util.List;
import org.retigraph.extractors.Layout;
import org.retigraph.model.rate.input.Binning;

/** What a model's cells share, made ready for the features of one movie. Immutable. */
interface Filters {
  /** Turns a frame's features into its inputs. */
  Binning binning();

  /** The earlier frames whose inputs a vector depends on. */
  int lookback();

  Layout layout();

  /** The vector of the newest frame, from the inputs by lag. */
  float[] apply(List<float[]> inputs);
}
