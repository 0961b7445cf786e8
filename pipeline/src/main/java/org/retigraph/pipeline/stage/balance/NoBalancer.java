package org.retigraph.pipeline.stage.balance;

import java.util.SplittableRandom;

/** Leaves the commoner class its greater say. */
public record NoBalancer() implements Balancer {
  @Override
  public String name() {
    return "none";
  }

  @Override
  public String description() {
    return "let the commoner class have more say";
  }

  @Override
  public TrainingLabels balance(TrainingLabels labels, SplittableRandom random) {
    return labels;
  }

  @Override
  public boolean equalisesErrors() {
    return false;
  }
}
