package org.retigraph.pipeline.stage.train;

import java.util.List;

/**
 * What one fold's model predicted: a score from -1 to 1 for a label, and expected spikes for a
 * cell.
 */
@FunctionalInterface
public interface Predictions {

  /** One output in each frame of one of the fold's test sets. Nobody changes the array. */
  double[] of(int set, int output);

  /** Those of a single output, by set. */
  static Predictions of(List<double[]> bySet) {
    return (set, output) -> bySet.get(set);
  }
}
