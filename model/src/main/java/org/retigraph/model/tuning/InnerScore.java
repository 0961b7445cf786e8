package org.retigraph.model.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;

/** How candidates are compared on the inner folds. */
public final class InnerScore {
  /** The inner folds cannot tell apart candidates whose AUC or explained variance is this close. */
  private static final double TOLERANCE = 0.002;

  private InnerScore() {}

  /** The AUC within the folds or, for a graded signal, the explained variance over all of them. */
  public static double of(List<double[]> scores, List<Labels> labels) {
    if (labels.get(0).graded()) {
      return Rescaled.explained(
          joined(scores), Labels.graded(joined(labels.stream().map(Labels::shares).toList())));
    }
    return IntStream.range(0, scores.size())
        .mapToObj(fold -> Ranking.of(scores.get(fold), ClassWeights.of(labels.get(fold), false)))
        .reduce(Ranking.NONE, Ranking::plus)
        .auc();
  }

  /** The first of some candidates, which come simplest first, that is as good as any. */
  public static int simplestOfTheBest(double[] innerScores) {
    double best = Arrays.stream(innerScores).max().orElseThrow();
    return IntStream.range(0, innerScores.length)
        .filter(candidate -> innerScores[candidate] >= best - TOLERANCE)
        .findFirst()
        .orElseThrow();
  }

  static double[] joined(List<double[]> scores) {
    return scores.stream().flatMapToDouble(Arrays::stream).toArray();
  }
}
