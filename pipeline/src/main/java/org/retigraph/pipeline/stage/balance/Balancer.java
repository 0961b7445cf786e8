package org.retigraph.pipeline.stage.balance;

import java.util.SplittableRandom;
import org.retigraph.model.plugin.Provider;

/**
 * The stage that gives firing and silence equal say in training. Users choose one with {@code
 * protocol.balance}. Held-out frames are never balanced.
 *
 * <p>A balancer returns {@code labels.select(positions)}, {@code labels.weighingClasses()} or both.
 * It is not asked about counts, which have no classes.
 */
public interface Balancer extends Provider {
  /**
   * Keeps some or all of the frames, and may change their labels or ask for class weights.
   *
   * @param labels one fold's, with both classes among them
   * @param random the only source of randomness that a balancer may use
   */
  TrainingLabels balance(TrainingLabels labels, SplittableRandom random);

  /** Whether misses and false alarms then matter equally, as tuning and {@code clock} must know. */
  default boolean equalisesErrors() {
    return true;
  }

  /** Whether a protocol that draws its frames at random should draw equally many of each class. */
  default boolean samplesClasses() {
    return false;
  }
}
