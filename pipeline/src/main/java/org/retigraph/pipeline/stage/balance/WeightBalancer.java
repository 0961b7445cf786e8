package org.retigraph.pipeline.stage.balance;

import java.util.SplittableRandom;
import org.retigraph.model.plugin.AbstractProvider;

/** Keeps all frames, and gives each class half the total weight. */
public final class WeightBalancer extends AbstractProvider implements Balancer {
  public WeightBalancer() {
    super("weight", "keep all frames, and give each class half the weight");
  }

  @Override
  public TrainingLabels balance(TrainingLabels labels, SplittableRandom random) {
    return labels.weighingClasses();
  }
}
