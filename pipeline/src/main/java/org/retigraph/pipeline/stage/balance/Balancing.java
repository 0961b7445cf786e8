package org.retigraph.pipeline.stage.balance;

import java.util.SplittableRandom;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;

/** Applies a {@link Balancer} where there are classes to balance. */
public final class Balancing {
  private Balancing() {}

  /** The result is checked, because a plug-in could hand held-out frames to the model. */
  public static TrainingLabels apply(Balancer balancer, TrainingLabels given, long seed) {
    if (given.labels().graded() || !given.labels().vary()) {
      return given;
    }
    TrainingLabels balanced = balancer.balance(given, new SplittableRandom(seed).split());
    int[] frames = balanced.frames();
    if (!Rows.ascending(frames) || !Rows.among(frames, given.frames())) {
      throw new InputException(
          "protocol.balance="
              + balancer.name()
              + " must keep some of the frames that it is given, each once and in order. Correct"
              + " its plug-in.");
    }
    return balanced;
  }
}
