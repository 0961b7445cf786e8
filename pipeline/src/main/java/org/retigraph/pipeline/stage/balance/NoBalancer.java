package org.retigraph.pipeline.stage.balance;

import java.util.SplittableRandom;
import org.retigraph.model.plugin.AbstractProvider;

/** Leaves the commoner class its greater say. */
public final class NoBalancer extends AbstractProvider implements Balancer {
  public NoBalancer() {
    super("none", "let the commoner class have more say");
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
