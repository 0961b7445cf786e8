package org.retigraph.model.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.retigraph.model.Fit;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Rows;

/** Chooses among a trainer's candidates by folds inside the training examples, then trains. */
public final class Tuning {
  private static final int FOLDS = 4;

  /** Once this many nodes have been held out, more folds would not change the choice. */
  private static final int ENOUGH_HELD_OUT = 4000;

  /**
   * A model trained on all the examples.
   *
   * @param choice the candidate's description
   * @param innerAuc its AUC on the inner folds; empty if there was nothing to choose
   */
  public record Tuned(Fit fit, String choice, OptionalDouble innerAuc) {}

  private Tuning() {}

  public static Tuned train(Trainer trainer, Examples examples, Splitter splitter, long seed) {
    if (!examples.labels().vary()) {
      throw new DataException(
          "All "
              + examples.count()
              + " training examples have the same label, so there is nothing to learn. Give"
              + " examples of both classes.");
    }
    List<String> candidates = trainer.candidates();
    double[] aucs =
        candidates.size() > 1 ? compare(trainer, examples, splitter, seed) : new double[1];
    int best = 0;
    for (int candidate = 1; candidate < aucs.length; candidate++) {
      if (aucs[candidate] > aucs[best] + 1e-9) {
        best = candidate;
      }
    }
    try (Trainer.Fits fits = trainer.start(examples, Trainer.Effort.FULL, seed)) {
      return new Tuned(
          fits.fit(best),
          candidates.get(best),
          aucs.length > 1 ? OptionalDouble.of(aucs[best]) : OptionalDouble.empty());
    }
  }

  private static double[] compare(
      Trainer trainer, Examples examples, Splitter splitter, long seed) {
    Ranking[] rankings = new Ranking[trainer.candidates().size()];
    Arrays.fill(rankings, Ranking.NONE);
    int heldOut = 0;
    for (Split split : splitter.split(examples.nodes().times(), examples.labels(), FOLDS)) {
      Examples train = examples.select(split.train());
      Examples test =
          new Examples(examples.nodes(), examples.labels(), false, Optional.empty())
              .select(Rows.thinned(split.test(), 2 * ENOUGH_HELD_OUT));
      if (heldOut >= ENOUGH_HELD_OUT || !train.labels().vary() || !test.labels().vary()) {
        continue;
      }
      try (Trainer.Fits fits = trainer.start(train, Trainer.Effort.ROUGH, seed)) {
        for (int candidate = 0; candidate < rankings.length; candidate++) {
          rankings[candidate] =
              rankings[candidate].plus(
                  Ranking.of(fits.fit(candidate).model().score(test.nodes()), test.weights()));
        }
      }
      heldOut += test.count();
    }
    return Arrays.stream(rankings).mapToDouble(Ranking::auc).toArray();
  }
}
