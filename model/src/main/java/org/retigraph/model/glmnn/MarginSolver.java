package org.retigraph.model.glmnn;

import org.retigraph.model.metric.MetricLearner;

/** Minimises one {@link MarginProblem}; each solve may start from the last. For one thread. */
interface MarginSolver extends AutoCloseable {
  /** Solves for one mu. B has a column for each column of the problem's points. */
  MetricLearner.Solution solve(double mu);

  @Override
  default void close() {}
}
