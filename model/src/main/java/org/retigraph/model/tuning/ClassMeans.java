package org.retigraph.model.tuning;

import java.util.Arrays;
import org.retigraph.model.Model;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Rows;

/**
 * The mean log-odds of the votes that a model gives to its own firing and silent training nodes.
 *
 * <p>A metric on many features sets its firing nodes apart partly by chance, which pushes every
 * vote towards silence. The push differs from fit to fit, often by more than new frames' votes
 * differ among themselves. So a threshold carries over only when measured against these means.
 */
record ClassMeans(double silent, double firing) {
  /** This many nodes of a class fix its mean to a twentieth of a standard deviation. */
  private static final int MOST_NODES = 400;

  /** A vote beyond this is unanimous but for rounding. */
  private static final double MOST_VOTE = 1 - 1e-9;

  static ClassMeans of(Model model, Examples training) {
    return new ClassMeans(mean(model, training, false), mean(model, training, true));
  }

  private static double mean(Model model, Examples training, boolean firing) {
    int[] nodes = Rows.thinned(training.labels().nodes(firing), MOST_NODES);
    return Arrays.stream(model.score(training.nodes().select(nodes)))
        .map(ClassMeans::logOdds)
        .average()
        .orElseThrow();
  }

  private static double logOdds(double vote) {
    double bounded = Math.max(-MOST_VOTE, Math.min(MOST_VOTE, vote));
    return Math.log((1 + bounded) / (1 - bounded));
  }

  /** This model's votes, moved to where they would lie between another's means. */
  double[] carriedTo(ClassMeans other, double[] votes) {
    if (!(firing > silent && other.firing > other.silent)) {
      return votes;
    }
    double gain = (other.firing - other.silent) / (firing - silent);
    return Arrays.stream(votes)
        .map(vote -> Math.tanh((other.silent + gain * (logOdds(vote) - silent)) / 2))
        .toArray();
  }
}
