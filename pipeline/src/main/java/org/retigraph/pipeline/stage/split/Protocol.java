package org.retigraph.pipeline.stage.split;

import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Labels;
import org.retigraph.model.plugin.Provider;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.stage.balance.WeightBalancer;

/**
 * The stage that splits frames into those that are trained on and those that are scored. Users
 * choose one with {@code --protocol}. A protocol needs only {@link #split}.
 */
public interface Protocol extends Provider {
  /**
   * The folds for one target, made of the design's frames. Training frames that lie within the gap
   * of a scored frame are taken out afterwards.
   *
   * @param labels the target's, in the order of those frames; they may serve to stratify
   */
  List<Fold> split(CrossValidation design, Labels labels);

  /**
   * Refuses, before anything is extracted, a recording too short to split.
   *
   * @param onlyTarget the labels, if there is just one target. With several it is empty, because
   *     one cell that seldom fires must not stop the run for all the others.
   */
  default void check(CrossValidation design, Optional<Labels> onlyTarget) {}

  /**
   * Whether scored frames are kept from all that is fitted or chosen. If not, no gap is kept,
   * replays are not looked for, and a target's cells are chosen once from all frames.
   */
  default boolean holdsOut() {
    return true;
  }

  /** The strictest way in which a stimulus that has trials may be held out. */
  default HeldOutBy strictest() {
    return HeldOutBy.STIMULUS;
  }

  /**
   * Whether a stimulus that is held out by trials may have its repeats divided among the folds. Its
   * frames are then not given to {@link #split}.
   */
  default boolean splitsRepeats() {
    return false;
  }

  /** The balancer, unless the user names one. */
  default Balancer balancer() {
    return new WeightBalancer();
  }

  /** The one repeat to use, unless the user names one; empty for all. */
  default Optional<Integer> repeat(int repeats) {
    return Optional.empty();
  }

  /** The folds in a sentence. */
  default String describe(CrossValidation design) {
    return design.frames().length + " frames, split by the protocol '" + name() + "'.";
  }

  /** What a reader must know before trusting a target's scores. */
  default List<String> caveats(CrossValidation design, Labels labels) {
    return List.of();
  }
}
