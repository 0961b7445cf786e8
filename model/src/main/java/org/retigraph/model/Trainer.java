package org.retigraph.model;

import java.util.List;
import java.util.function.IntFunction;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Nodes;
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

  /** A fit, and its scores for some held-out nodes. */
  record Scored(Fit fit, double[] scores) {}

  /** Fits of one set of examples, which may share work. For one thread. */
  @FunctionalInterface
  interface Fits extends AutoCloseable {
    /** Fits one of {@link #candidates()}. Ask in ascending order. */
    Fit fit(int candidate);

    /** As {@link #fit}, where each candidate is to score the same nodes. */
    default IntFunction<Scored> scoring(Nodes heldOut) {
      return candidate -> {
        Fit fit = fit(candidate);
        return new Scored(fit, fit.model().score(heldOut));
      };
    }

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
   * As {@link #start} for each inner fold, roughly, and then for all the examples, in full. These
   * overlap, so a trainer may share work between them.
   *
   * @param trainingRows those of each inner fold
   * @return the fits by the fold's number; the number after the last stands for all the examples
   */
  default IntFunction<Fits> inFolds(Examples examples, List<int[]> trainingRows, long seed) {
    return fold ->
        fold < trainingRows.size()
            ? start(examples.select(trainingRows.get(fold)), Effort.ROUGH, seed)
            : start(examples, Effort.FULL, seed);
  }

  /**
   * Rebuilds a model from its {@link Model#state()}.
   *
   * @throws DataException if the state is not one of this trainer's
   */
  Model restore(State state);
}
