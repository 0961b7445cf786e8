package org.retigraph.model;

/**
 * How far a solver got.
 *
 * @param lowerBound proved to be at most the optimum, when the effort was full
 * @param rank of the metric M
 * @param iterations the solver's steps; for GDPA, the linear programs solved
 * @param converged whether it stopped by its own rule and not at a limit
 */
public record SolverReport(
    double objective, double lowerBound, int rank, int iterations, boolean converged) {
  /** The share of the objective that might still be gained. */
  public double gap() {
    return objective > 0 ? (objective - lowerBound) / objective : 0;
  }
}
