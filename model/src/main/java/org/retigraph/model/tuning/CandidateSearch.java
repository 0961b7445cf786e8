package org.retigraph.model.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;

/**
 * Fits a trainer's candidates on inner folds, and finds the one that predicts best.
 *
 * @param byClassMeans whether scores are to be measured against each fit's {@link ClassMeans}
 */
record CandidateSearch(Trainer trainer, Examples examples, boolean byClassMeans) {
  /** Once this many nodes have been held out, more folds would not change the choice. */
  private static final int ENOUGH_HELD_OUT = 4000;

  /** A metric of higher rank than this is slow to fit, so the search may stop at it. */
  private static final int LOW_RANK = 12;

  /** The scores that one fit gave to its held-out examples. */
  record FoldScores(double[] scores, Optional<ClassMeans> means) {}

  /**
   * The chosen candidate.
   *
   * @param labels those of the held-out examples, fold after fold
   * @param innerScore as {@link InnerScore#of}
   */
  record Best(int candidate, List<FoldScores> folds, Labels labels, double innerScore) {
    /** The held-out scores, on the scale of a model that was fitted to all the examples. */
    double[] scoresFor(Model model, Examples all) {
      Optional<ClassMeans> target = folds.get(0).means().map(unused -> ClassMeans.of(model, all));
      return InnerScore.joined(
          folds.stream()
              .map(
                  fold ->
                      target
                          .map(own -> fold.means().orElseThrow().carriedTo(own, fold.scores()))
                          .orElse(fold.scores()))
              .toList());
    }
  }

  /**
   * Empty if there are no folds.
   *
   * @param splits as {@link #enough} gives them
   * @param fitsOfFold as {@link Trainer#inFolds} gives them
   */
  Optional<Best> best(List<Split> splits, IntFunction<Trainer.Fits> fitsOfFold) {
    if (splits.isEmpty()) {
      return Optional.empty();
    }
    int count = trainer.candidates().size();
    List<List<FoldScores>> scores =
        Stream.<List<FoldScores>>generate(ArrayList::new).limit(count).toList();
    List<Labels> labels =
        splits.stream().map(split -> examples.labels().select(split.test())).toList();
    double[] innerScores = new double[count];
    Arrays.fill(innerScores, Double.NEGATIVE_INFINITY);
    // A single large fold gives precise scores but is slow. There the search ends once it is two
    // candidates past the best one and the metrics have grown to a high rank.
    boolean mayStopEarly = splits.size() == 1 && splits.get(0).test().length >= ENOUGH_HELD_OUT;
    for (int fold = 0; fold < splits.size(); fold++) {
      Nodes test = examples.nodes().select(splits.get(fold).test());
      Examples training = examples.select(splits.get(fold).train());
      try (Trainer.Fits fits = fitsOfFold.apply(fold)) {
        IntFunction<Trainer.Scored> scoring = fits.scoring(test);
        for (int candidate = 0; candidate < count; candidate++) {
          Trainer.Scored scored = scoring.apply(candidate);
          Fit fit = scored.fit();
          Optional<ClassMeans> means =
              byClassMeans ? Optional.of(ClassMeans.of(fit.model(), training)) : Optional.empty();
          scores.get(candidate).add(new FoldScores(scored.scores(), means));
          if (fold < splits.size() - 1) {
            continue;
          }
          innerScores[candidate] =
              InnerScore.of(
                  scores.get(candidate).stream().map(FoldScores::scores).toList(), labels);
          if (mayStopEarly
              && candidate > InnerScore.simplestOfTheBest(innerScores) + 1
              && fit.report().filter(report -> report.rank() > LOW_RANK).isPresent()) {
            break;
          }
        }
      }
    }
    int best = InnerScore.simplestOfTheBest(innerScores);
    int[] heldOut = splits.stream().flatMapToInt(split -> Arrays.stream(split.test())).toArray();
    return Optional.of(
        new Best(best, scores.get(best), examples.labels().select(heldOut), innerScores[best]));
  }

  /** As many folds as it takes to choose a candidate, each with both classes to score. */
  List<Split> enough(List<Split> splits) {
    List<Split> usable = new ArrayList<>();
    int heldOut = 0;
    for (Split split : splits) {
      int[] test = Rows.thinned(split.test(), 2 * ENOUGH_HELD_OUT);
      if (heldOut < ENOUGH_HELD_OUT && examples.labels().select(test).vary()) {
        usable.add(new Split(split.train(), test));
        heldOut += test.length;
      }
    }
    return usable;
  }
}
