package org.retigraph.model.glmnn;

import org.retigraph.model.metric.MetricLearner;

/** Minimises one {@link MarginProblem}; each solve may start from the last. For one thread. */
interface MarginSolver extends AutoCloseable {
  /** B has one column for each of the problem's. */
  MetricLearner.Solution solve(double mu);

  @Override
  default void close() {}
}
