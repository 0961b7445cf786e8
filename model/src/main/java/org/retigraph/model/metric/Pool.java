package org.retigraph.model.metric;

import java.util.Arrays;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;

/**
 * The training nodes that vote.
 *
 * @param rows their numbers among the examples
 */
public record Pool(int[] rows, ClassWeights weights) {
  /**
   * At most {@code most} nodes with their weights. Each hard class is thinned on its own, so that
   * rare spikes all stay, and those who stay carry the weight of those who left.
   */
  public static Pool weighted(Examples examples, int most) {
    Labels labels = examples.labels();
    int[] firing = labels.nodes(true);
    int[] silent = labels.nodes(false);
    int[] keptFiring = Rows.thinned(firing, Math.max(most / 2, most - silent.length));
    int[] keptSilent = Rows.thinned(silent, most - keptFiring.length);
    int[] rows = Rows.merged(keptFiring, keptSilent);
    double[] up = new double[rows.length];
    double[] down = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      double standsFor =
          labels.positive(rows[i])
              ? (double) firing.length / keptFiring.length
              : (double) silent.length / keptSilent.length;
      up[i] = standsFor * labels.share(rows[i]);
      down[i] = standsFor - up[i];
    }
    double share = examples.balanced() ? 0.5 : labels.mean();
    return new Pool(
        rows,
        new ClassWeights(
            summingTo(share * rows.length, up), summingTo((1 - share) * rows.length, down)));
  }

  /** All nodes with their hard labels: Algorithms 3 and 4 balance by counting, not by weight. */
  static Pool hard(Labels labels) {
    double[] firing = labels.hardened().shares();
    return new Pool(
        Rows.all(firing.length),
        new ClassWeights(firing, Arrays.stream(firing).map(p -> 1 - p).toArray()));
  }

  private static double[] summingTo(double total, double[] values) {
    double factor = total / Arrays.stream(values).sum();
    return Arrays.stream(values).map(value -> value * factor).toArray();
  }
}
