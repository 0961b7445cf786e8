package org.retigraph.model.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Model;
import org.retigraph.model.Voter;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;

/**
 * A model whose scores are shifted so that 0 falls where {@code cut} was.
 *
 * <p>Balancing the classes does not centre the scores. When firing frames are more scattered than
 * silent ones, as they usually are, nearly every frame is nearer to silence. For a vote, the shift
 * {@code (s - cut) / (1 - s cut)} is the same as giving one class more weight.
 */
record Threshold(Model model, double cut) implements Model {
  private static final String NAME = "threshold";

  /** The gain in balanced accuracy for which it is worth leaving the model's own threshold. */
  private static final double WORTHWHILE = 0.01;

  Threshold {
    State.require(Math.abs(cut) < 1, "the threshold is not between -1 and 1");
  }

  static Model moved(Model model, double cut) {
    return cut == 0 ? model : new Threshold(model, cut);
  }

  static Model restore(Model model, State state) {
    return state.matrices().containsKey(NAME) ? moved(model, state.number(NAME)) : model;
  }

  /**
   * 0, or the cut at which held-out misses and false alarms are equally common. That point is far
   * steadier than the cut with the best accuracy, and seldom much worse.
   */
  static double choose(double[] scores, Labels labels) {
    ClassWeights weights = ClassWeights.of(labels, true);
    int[] order = Rows.sortedBy(scores);
    double cut = 0;
    double leastImbalance = Double.POSITIVE_INFINITY;
    // Misses less false alarms, for a cut that rises from below all scores.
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
    return accuracy(scores, weights, cut) > accuracy(scores, weights, 0) + WORTHWHILE ? cut : 0;
  }

  private static double accuracy(double[] scores, ClassWeights weights, double cut) {
    return IntStream.range(0, scores.length)
            .mapToDouble(i -> scores[i] >= cut ? weights.firing()[i] : weights.silent()[i])
            .sum()
        / scores.length;
  }

  @Override
  public double[] score(Nodes nodes) {
    return Arrays.stream(model.score(nodes))
        .map(score -> Math.max(-1, Math.min(1, (score - cut) / (1 - score * cut))))
        .toArray();
  }

  @Override
  public State state() {
    return model.state().with(NAME, cut);
  }

  @Override
  public Optional<DMatrixRMaj> directions() {
    return model.directions();
  }

  @Override
  public List<Voter> voters(double[] vector) {
    return model.voters(vector);
  }
}
