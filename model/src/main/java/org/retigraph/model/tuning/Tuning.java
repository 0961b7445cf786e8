package org.retigraph.model.tuning;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.State;

/**
 * Trains a model, choosing its settings by cross-validation inside the training examples. The
 * candidate is chosen by AUC, and then its threshold by balanced accuracy. For a graded signal,
 * such as a spike count, the candidate is chosen by explained variance and its scores are rescaled
 * by least squares. A trainer with only one candidate is not tuned, unless it is a {@link
 * VotingTrainer} that needs a threshold.
 */
public final class Tuning {
  private static final int FOLDS = 4;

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
    VotingTrainer voting = trainer instanceof VotingTrainer own ? own : null;
    boolean choice = trainer.candidates().size() > 1;
    boolean voteThreshold =
        voting != null
            && voting.needsThreshold()
            && goal == Goal.BALANCED_ACCURACY
            && !examples.labels().graded();
    List<Split> splits = choice || voteThreshold ? folds(examples, splitter) : List.of();
    Optional<VotingTrainer.Narrowed> narrowed =
        voting == null ? Optional.empty() : voting.narrow(examples, splits, seed);
    Examples seen = narrowed.map(VotingTrainer.Narrowed::examples).orElse(examples);
    CandidateSearch search =
        new CandidateSearch(trainer, seen, voteThreshold && narrowed.isEmpty());
    List<Split> inner = search.enough(narrowed.isPresent() ? folds(seen, splitter) : splits);
    IntFunction<Trainer.Fits> fitsOfFold =
        trainer.inFolds(seen, inner.stream().map(Split::train).toList(), seed);
    Optional<CandidateSearch.Best> best = search.best(inner, fitsOfFold);
    // With too little data for any inner fold, the middle of the range is the safest guess.
    int candidate =
        best.map(CandidateSearch.Best::candidate).orElse(trainer.candidates().size() / 2);
    try (Trainer.Fits fits = fitsOfFold.apply(inner.size())) {
      Fit fit = fits.fit(candidate);
      Model model = narrowed.map(own -> own.onFeatures().apply(fit.model())).orElse(fit.model());
      Model adjusted =
          best.map(
                  found ->
                      adjustment(
                              found.scoresFor(fit.model(), seen),
                              found.labels(),
                              goal,
                              voteThreshold)
                          .apply(model))
              .orElse(model);
      return new Tuned(
          new Fit(adjusted, fit.report()),
          trainer.candidates().get(candidate),
          best.stream().mapToDouble(CandidateSearch.Best::innerScore).findFirst(),
          best.isEmpty() && choice);
    }
  }

  /** Rebuilds a model that {@link #train} made from its state. */
  public static Model restore(Trainer trainer, State state) {
    return Adjusted.restore(trainer.restore(state), state);
  }

  private static UnaryOperator<Model> adjustment(
      double[] scores, Labels labels, Goal goal, boolean vote) {
    if (labels.graded()) {
      return Rescaled.fit(scores, labels);
    }
    return goal == Goal.BALANCED_ACCURACY ? Threshold.fit(scores, labels, vote) : model -> model;
  }

  /** The inner folds that have both classes to train on. */
  private static List<Split> folds(Examples examples, Splitter splitter) {
    return splitter.split(examples.nodes().times(), examples.labels(), FOLDS).stream()
        .filter(split -> split.test().length > 0 && examples.labels().select(split.train()).vary())
        .toList();
  }
}
