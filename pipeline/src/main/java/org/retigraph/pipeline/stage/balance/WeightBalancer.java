package org.retigraph.pipeline.stage.balance;

import java.util.SplittableRandom;

/** Keeps all frames, and gives each class half the total weight. */
public record WeightBalancer() implements Balancer {
  @Override
  public String name() {
    return "weight";
  }

  @Override
  public String description() {
    return "keep all frames, and give each class half the weight";
  }

  @Override
  public TrainingLabels balance(TrainingLabels labels, SplittableRandom random) {
    return labels.weighingClasses();
  }
}
