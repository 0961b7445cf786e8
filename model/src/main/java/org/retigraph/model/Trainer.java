package org.retigraph.model;

import java.util.List;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Blas;

/**
 * Holds settings and makes models. It offers candidates, such as strengths of a penalty, and leaves
 * the choice to {@code Tuning}, so that all models are tuned alike. Immutable.
 */
public interface Trainer {
  /** How exactly to solve. */
  enum Effort {
    /** Well enough to compare candidates. */
    ROUGH,
    /** To the solver's stated tolerance. */
    FULL
  }

  /** Fits of one set of examples, which may share work. For one thread. */
  @FunctionalInterface
  interface Fits extends AutoCloseable {
    /** Fits one of {@link #candidates()}. Ask in ascending order. */
    Fit fit(int candidate);

    @Override
    default void close() {}
  }

  /** Loads native libraries now, so that a timing of the training leaves them out. */
  default void loadLibraries() {
    Blas.load();
  }

  /** The trainer to use on these examples, whose number or kind may call for other candidates. */
  default Trainer suitedTo(Examples examples) {
    return this;
  }

  /** A description of each candidate, the simplest model first. There is at least one. */
  List<String> candidates();

  /**
   * Prepares to fit examples whose labels vary. The same seed gives the same models.
   *
   * @throws DataException if this model cannot be fitted to such data
   */
  Fits start(Examples examples, Effort effort, long seed);

  /**
   * Rebuilds a model from its {@link Model#state()}.
   *
   * @throws DataException if the state is not one of this trainer's
   */
  Model restore(State state);
}
