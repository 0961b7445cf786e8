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
 * Trains a model, choosing its settings by cross-validation inside the training examples. The
 * candidate is chosen by AUC, and then its threshold by balanced accuracy. For a graded signal,
 * such as a spike count, the candidate is chosen by explained variance and its scores are rescaled
 * by least squares. A trainer with only one candidate is not tuned.
 */
public final class Tuning {
  private static final int FOLDS = 4;

  /** Once this many nodes have been held out, more folds would not change the choice. */
  private static final int ENOUGH_HELD_OUT = 4000;

  /** A metric of higher rank than this is slow to fit, so the search may stop at it. */
  private static final int LOW_RANK = 12;

  /** The inner folds cannot tell apart candidates whose AUC or explained variance is this close. */
  private static final double SCORE_TOLERANCE = 0.002;

  /** What the inner folds are to judge. */
  public enum Goal {
    /** Rank firing above silence, and set the threshold to balance misses and false alarms. */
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

  /**
   * How one candidate did on the inner folds.
   *
   * @param scores for each fold, the scores that it gave to the held-out examples
   * @param innerScore the AUC of those scores or, for a graded signal, their explained variance
   */
  private record CandidateScores(int candidate, List<double[]> scores, double innerScore) {}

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
      Trainer unadapted, Examples examples, Splitter splitter, Goal goal, long seed) {
    Trainer trainer = unadapted.suitedTo(examples);
    if (!examples.labels().vary()) {
      throw new DataException(
          "All "
              + examples.count()
              + " training examples have the same label, so there is nothing to learn. Give"
              + " examples of both classes.");
    }
    List<Split> splits =
        trainer.candidates().size() > 1 ? usableSplits(examples, splitter) : List.of();
    Optional<CandidateScores> best =
        splits.isEmpty() ? Optional.empty() : Optional.of(search(trainer, examples, splits, seed));
    UnaryOperator<Model> adjustment =
        best.map(
                scored ->
                    adjustment(joined(scored.scores()), heldOut(splits, examples.labels()), goal))
            .orElse(model -> model);
    // With too little data for any inner fold, the middle of the range is the safest guess.
    int candidate = best.map(CandidateScores::candidate).orElse(trainer.candidates().size() / 2);
    try (Trainer.Fits fits = trainer.start(examples, Trainer.Effort.FULL, seed)) {
      Fit fit = fits.fit(candidate);
      return new Tuned(
          new Fit(adjustment.apply(fit.model()), fit.report()),
          trainer.candidates().get(candidate),
          best.stream().mapToDouble(CandidateScores::innerScore).findFirst(),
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

  private static CandidateScores search(
      Trainer trainer, Examples examples, List<Split> splits, long seed) {
    int count = trainer.candidates().size();
    List<List<double[]>> scores =
        Stream.<List<double[]>>generate(ArrayList::new).limit(count).toList();
    List<CandidateScores> results = new ArrayList<>();
    // A single large fold gives precise scores but is slow. There the search ends once it is two
    // candidates past the best one and the metrics have grown to a high rank.
    boolean mayStopEarly = splits.size() == 1 && splits.get(0).test().length >= ENOUGH_HELD_OUT;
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
          results.add(
              new CandidateScores(
                  candidate,
                  scores.get(candidate),
                  innerScore(scores.get(candidate), splits, examples.labels())));
          if (mayStopEarly
              && candidate > simplestOfTheBest(results).candidate() + 1
              && fit.report().filter(report -> report.rank() > LOW_RANK).isPresent()) {
            break;
          }
        }
      }
    }
    return simplestOfTheBest(results);
  }

  private static CandidateScores simplestOfTheBest(List<CandidateScores> results) {
    double best = results.stream().mapToDouble(CandidateScores::innerScore).max().orElseThrow();
    return results.stream()
        .filter(scored -> scored.innerScore() >= best - SCORE_TOLERANCE)
        .findFirst()
        .orElseThrow();
  }

  private static double innerScore(List<double[]> scores, List<Split> splits, Labels labels) {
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
