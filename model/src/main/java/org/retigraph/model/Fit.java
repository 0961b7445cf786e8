package org.retigraph.model;

import java.util.Optional;

/** A model and, if a solver with a measurable objective made it, how that went. */
public record Fit(Model model, Optional<SolverReport> report) {
  public static Fit of(Model model) {
    return new Fit(model, Optional.empty());
  }
}
