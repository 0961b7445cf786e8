package org.retigraph.model.metric;

import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.SolverReport;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.linalg.Blas;

/** Learns the metric M = B'B of a similarity graph. Immutable. */
public interface MetricLearner {
  /** B, with one column for each feature, and how the solver did. */
  record Solution(DMatrixRMaj b, SolverReport report) {}

  /** Solutions on one graph, which may share work. For one thread. */
  @FunctionalInterface
  interface Solutions extends AutoCloseable {
    Solution solve(int candidate);

    @Override
    default void close() {}
  }

  /** As {@link Trainer#loadLibraries()}. */
  default void loadLibraries() {
    Blas.load();
  }

  /**
   * Whether the user gave a setting that refers to the features themselves. If not, the metric is
   * learned in a subspace of them.
   */
  boolean onAllFeatures();

  /** Whether the user asked for the thesis's method, of which nothing is tuned. */
  default boolean asTheThesis() {
    return false;
  }

  /** As {@link Trainer#candidates()}. */
  List<String> candidates();

  /** As {@link Trainer#start}. If the examples have no edges, the learner chooses its own. */
  Solutions start(Examples examples, Trainer.Effort effort, long seed);
}
