package org.retigraph.model.transform;

import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/** A transform that is ready to apply. Immutable and safe to share between threads. */
public interface FittedTransform {
  /**
   * A view with as many rows as the timeline, whose rows are consecutive frames. The first {@link
   * Transform#reach()} rows read from its end, so use them only if it is a loop.
   */
  Vectors apply(Vectors timeline);

  State state();

  /** The units of the result, given those of the input. */
  default Units units(Units input) {
    return input;
  }

  /** Restates weights on this transform's outputs as weights on its inputs. */
  default Loadings back(Loadings onOutputs) {
    return onOutputs;
  }
}
