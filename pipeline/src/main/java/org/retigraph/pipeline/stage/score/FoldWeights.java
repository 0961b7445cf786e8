package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.pipeline.stage.group.Label;

/**
 * Weights for pooling folds that chose different cells. Unweighted, a score that only knew which of
 * those cells fires more often would seem to predict. So each choice of cells is given the same
 * share of firing, which makes the balanced accuracy the mean of theirs. A choice that never or
 * always fired while it was held out has none, and counts for nothing.
 */
final class FoldWeights {
  /** For each choice, its held-out frames and the firing in them. */
  private final Map<List<Integer>, DoubleSummaryStatistics> choices = new HashMap<>();

  private final double firing;

  FoldWeights(List<HeldOut> sets) {
    for (HeldOut set : sets) {
      IntStream.range(0, set.frames().length)
          .mapToDouble(set::recorded)
          .forEach(choices.computeIfAbsent(choice(set), unused -> new DoubleSummaryStatistics()));
    }
    firing =
        choices.values().stream().mapToDouble(DoubleSummaryStatistics::getSum).sum()
            / choices.values().stream().mapToLong(DoubleSummaryStatistics::getCount).sum();
  }

  private static List<Integer> choice(HeldOut set) {
    return Arrays.stream(((Label) set.output()).cells()).boxed().toList();
  }

  /** The factors on one set's weights of firing and of silence. */
  double[] factors(HeldOut set) {
    double own = Objects.requireNonNull(choices.get(choice(set))).getAverage();
    if (choices.size() == 1) {
      return new double[] {1, 1};
    }
    return own > 0 && own < 1
        ? new double[] {firing / own, (1 - firing) / (1 - own)}
        : new double[2];
  }

  /** One set's frames' weights of firing and of silence. */
  ClassWeights weights(HeldOut set) {
    double[] factors = factors(set);
    IntFunction<double[]> ofClass =
        k ->
            IntStream.range(0, set.frames().length)
                .mapToDouble(i -> factors[k] * YesOrNo.outcomes(set, i)[k])
                .toArray();
    return new ClassWeights(ofClass.apply(0), ofClass.apply(1));
  }
}
