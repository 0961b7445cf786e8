package org.retigraph.model.tuning;

import java.util.Arrays;
import org.retigraph.model.data.ClassWeights;

/**
 * How well scores rank firing above silence, as the two sums whose ratio is the AUC.
 *
 * @param ordered the weight of (firing, silent) pairs that are in the right order; ties count half
 * @param pairs the weight of all such pairs
 */
public record Ranking(double ordered, double pairs) {
  public static final Ranking NONE = new Ranking(0, 0);

  public static Ranking of(double[] scores, ClassWeights weights) {
    ClassWeights levels = weights.byScore(scores);
    double ordered = 0;
    double silentBelow = 0;
    for (int level = 0; level < levels.count(); level++) {
      ordered += levels.firing()[level] * (silentBelow + levels.silent()[level] / 2);
      silentBelow += levels.silent()[level];
    }
    return new Ranking(ordered, Arrays.stream(weights.firing()).sum() * silentBelow);
  }

  /** Pools two sets without comparing one's scores with the other's. */
  public Ranking plus(Ranking other) {
    return new Ranking(ordered + other.ordered, pairs + other.pairs);
  }

  /** The area under the ROC curve; 0.5 if there are no pairs. */
  public double auc() {
    return pairs > 0 ? ordered / pairs : 0.5;
  }
}
