package org.retigraph.model.tuning;

import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.model.Model;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;

/**
 * A model whose scores are shifted so that 0 falls where {@code cut} was.
 *
 * <p>Balancing the classes does not centre the scores. When firing frames are more scattered than
 * silent ones, as they usually are, nearly every frame is nearer to silence. For a vote, the shift
 * {@code (s - cut) / (1 - s cut)} is the same as giving one class more weight.
 */
record Threshold(Model model, double cut) implements Adjusted {
  static final String NAME = "threshold";

  /** A difference in balanced accuracy that the inner folds can tell from none. */
  private static final double CLEAR = 0.01;

  Threshold {
    State.require(Math.abs(cut) < 1, "the threshold is not between -1 and 1");
  }

  /**
   * Keeps the threshold at 0, or moves it to where the held-out rates of misses and false alarms
   * are equal. That point varies far less than the threshold with the best accuracy, and is seldom
   * much worse.
   *
   * @param vote whether the scores are votes. A regression's 0 is about right, so it stays unless
   *     moving clearly helps. A vote's is usually off, so it moves unless that clearly harms.
   */
  static UnaryOperator<Model> fit(double[] scores, Labels labels, boolean vote) {
    ClassWeights weights = ClassWeights.of(labels, true);
    double cut = equalErrors(scores, weights);
    double gain = accuracy(scores, weights, cut) - accuracy(scores, weights, 0);
    return gain > (vote ? -CLEAR : CLEAR) ? model -> new Threshold(model, cut) : model -> model;
  }

  private static double equalErrors(double[] scores, ClassWeights weights) {
    int[] order = Rows.sortedBy(scores);
    double cut = 0;
    double leastImbalance = Double.POSITIVE_INFINITY;
    // The weight of misses minus that of false alarms, as the threshold rises through the scores.
    double imbalance = -scores.length / 2.0;
    for (int k = 0; k + 1 < order.length; k++) {
      imbalance += weights.total(order[k]);
      double between = (scores[order[k]] + scores[order[k + 1]]) / 2;
      if (scores[order[k]] < between
          && between < scores[order[k + 1]]
          && Math.abs(imbalance) < leastImbalance) {
        leastImbalance = Math.abs(imbalance);
        cut = between;
      }
    }
    return cut;
  }

  private static double accuracy(double[] scores, ClassWeights weights, double cut) {
    return IntStream.range(0, scores.length)
            .mapToDouble(i -> scores[i] >= cut ? weights.firing()[i] : weights.silent()[i])
            .sum()
        / scores.length;
  }

  @Override
  public double adjust(double score) {
    return (score - cut) / (1 - score * cut);
  }

  @Override
  public State state() {
    return model.state().with(NAME, cut);
  }
}
