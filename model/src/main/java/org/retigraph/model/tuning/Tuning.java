package org.retigraph.model.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;

/**
 * Trains a model whose settings are chosen by folds inside the training examples: the candidate by
 * AUC, and then its threshold by balanced accuracy; for a graded signal, both by explained
 * variance. A trainer with one candidate is taken as it is.
 */
public final class Tuning {
  private static final int FOLDS = 4;

  /** Once this many nodes have been held out, more folds would not change the choice. */
  private static final int ENOUGH_HELD_OUT = 4000;

  /** A metric of more directions than this is slow to refine, and must earn its keep. */
  private static final int LOW_RANK = 12;

  /** Inner folds cannot tell apart candidates whose merits are this close. */
  private static final double AS_GOOD = 0.002;

  /** What the inner folds are to judge. */
  public enum Goal {
    /** Rank firing above silence, and cut where the two kinds of error matter equally. */
    BALANCED_ACCURACY,
    /** Rank firing above silence, and leave the model's own threshold. */
    RANKING
  }

  /**
   * A model trained on all the examples.
   *
   * @param choice the candidate's description
   * @param innerScore its AUC or explained variance on the inner folds; empty if there was nothing
   *     to choose
   * @param guessed whether there was a choice, but too little data for any inner fold
   */
  public record Tuned(Fit fit, String choice, OptionalDouble innerScore, boolean guessed) {}

  /** One candidate's scores for each inner fold's held-out examples. */
  private record Trial(int candidate, List<double[]> scores, double merit) {}

  private Tuning() {}

  /** Trains for balanced accuracy if the examples are balanced. */
  public static Tuned train(Trainer trainer, Examples examples, Splitter splitter, long seed) {
    return train(
        trainer,
        examples,
        splitter,
        examples.balanced() ? Goal.BALANCED_ACCURACY : Goal.RANKING,
        seed);
  }

  public static Tuned train(
      Trainer given, Examples examples, Splitter splitter, Goal goal, long seed) {
    Trainer trainer = given.suitedTo(examples);
    if (!examples.labels().vary()) {
      throw new DataException(
          "All "
              + examples.count()
              + " training examples have the same label, so there is nothing to learn. Give"
              + " examples of both classes.");
    }
    List<Split> splits =
        trainer.candidates().size() > 1 ? usableSplits(examples, splitter) : List.of();
    Optional<Trial> best =
        splits.isEmpty() ? Optional.empty() : Optional.of(search(trainer, examples, splits, seed));
    UnaryOperator<Model> adjustment =
        best.map(
                trial ->
                    adjustment(joined(trial.scores()), heldOut(splits, examples.labels()), goal))
            .orElse(model -> model);
    // With too little data for any inner fold, the middle of the range is the safest guess.
    int candidate = best.map(Trial::candidate).orElse(trainer.candidates().size() / 2);
    try (Trainer.Fits fits = trainer.start(examples, Trainer.Effort.FULL, seed)) {
      Fit fit = fits.fit(candidate);
      return new Tuned(
          new Fit(adjustment.apply(fit.model()), fit.report()),
          trainer.candidates().get(candidate),
          best.stream().mapToDouble(Trial::merit).findFirst(),
          best.isEmpty() && trainer.candidates().size() > 1);
    }
  }

  /** Rebuilds a model that {@link #train} made from its state. */
  public static Model restore(Trainer trainer, State state) {
    return Adjusted.restore(trainer.restore(state), state);
  }

  private static UnaryOperator<Model> adjustment(double[] scores, Labels labels, Goal goal) {
    if (labels.graded()) {
      return Rescaled.fit(scores, labels);
    }
    return goal == Goal.BALANCED_ACCURACY ? Threshold.fit(scores, labels) : model -> model;
  }

  private static double[] joined(List<double[]> scores) {
    return scores.stream().flatMapToDouble(Arrays::stream).toArray();
  }

  private static Labels heldOut(List<Split> splits, Labels labels) {
    return labels.select(
        splits.stream().flatMapToInt(split -> Arrays.stream(split.test())).toArray());
  }

  private static List<Split> usableSplits(Examples examples, Splitter splitter) {
    Labels labels = examples.labels();
    List<Split> usable = new ArrayList<>();
    int heldOut = 0;
    for (Split split : splitter.split(examples.nodes().times(), labels, FOLDS)) {
      int[] test = Rows.thinned(split.test(), 2 * ENOUGH_HELD_OUT);
      if (heldOut < ENOUGH_HELD_OUT
          && labels.select(split.train()).vary()
          && labels.select(test).vary()) {
        usable.add(new Split(split.train(), test));
        heldOut += test.length;
      }
    }
    return usable;
  }

  private static Trial search(Trainer trainer, Examples examples, List<Split> splits, long seed) {
    int count = trainer.candidates().size();
    List<List<double[]>> scores =
        Stream.<List<double[]>>generate(ArrayList::new).limit(count).toList();
    List<Trial> trials = new ArrayList<>();
    // One large fold is both precise and slow, so there the search may end early.
    boolean impatient = splits.size() == 1 && splits.get(0).test().length >= ENOUGH_HELD_OUT;
    for (int fold = 0; fold < splits.size(); fold++) {
      Nodes test = examples.nodes().select(splits.get(fold).test());
      try (Trainer.Fits fits =
          trainer.start(examples.select(splits.get(fold).train()), Trainer.Effort.ROUGH, seed)) {
        for (int candidate = 0; candidate < count; candidate++) {
          Fit fit = fits.fit(candidate);
          scores.get(candidate).add(fit.model().score(test));
          if (fold < splits.size() - 1) {
            continue;
          }
          trials.add(
              new Trial(
                  candidate,
                  scores.get(candidate),
                  merit(scores.get(candidate), splits, examples.labels())));
          if (impatient
              && candidate > simplestOfTheBest(trials).candidate() + 1
              && fit.report().filter(report -> report.rank() > LOW_RANK).isPresent()) {
            break;
          }
        }
      }
    }
    return simplestOfTheBest(trials);
  }

  private static Trial simplestOfTheBest(List<Trial> trials) {
    double best = trials.stream().mapToDouble(Trial::merit).max().orElseThrow();
    return trials.stream()
        .filter(trial -> trial.merit() >= best - AS_GOOD)
        .findFirst()
        .orElseThrow();
  }

  private static double merit(List<double[]> scores, List<Split> splits, Labels labels) {
    if (labels.graded()) {
      return Rescaled.explained(joined(scores), heldOut(splits, labels));
    }
    return IntStream.range(0, splits.size())
        .mapToObj(
            fold ->
                Ranking.of(
                    scores.get(fold),
                    ClassWeights.of(labels.select(splits.get(fold).test()), false)))
        .reduce(Ranking.NONE, Ranking::plus)
        .auc();
  }
}
