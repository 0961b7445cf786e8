package org.retigraph.model.tuning;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;

/**
 * A trainer whose models let the training nodes vote. A metric moves the nodes that it was learned
 * on otherwise than new ones, so such a trainer needs more from the inner folds than a choice.
 */
public interface VotingTrainer extends Trainer {
  /**
   * Examples with a few coordinates in place of their features.
   *
   * @param onFeatures turns a model of those coordinates into one of the features
   */
  record Narrowed(Examples examples, UnaryOperator<Model> onFeatures) {}

  /** Empty if the metric is to be learned on the features themselves. */
  Optional<Narrowed> narrow(Examples examples, List<Split> splits, long seed);

  /** Whether its threshold is tuned even if it has only one candidate. */
  boolean needsThreshold();
}
