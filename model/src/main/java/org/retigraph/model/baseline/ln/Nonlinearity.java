package org.retigraph.model.baseline.ln;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.baseline.Scores;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;

/**
 * A strictly rising, piecewise linear function from a filter's output to 2p - 1.
 *
 * @param drives the filter's output at each knot
 * @param scores the function's value there
 */
record Nonlinearity(double[] drives, double[] scores) {
  private static final int BINS = 20;

  /** Weighted sums over the nodes in one range of filter output. */
  private record Bin(double drives, double firing, double silent) {
    static final Bin EMPTY = new Bin(0, 0, 0);

    Bin plus(Bin other) {
      return new Bin(drives + other.drives, firing + other.firing, silent + other.silent);
    }

    double weight() {
      return firing + silent;
    }

    double drive() {
      return drives / weight();
    }

    double score() {
      return Scores.EDGE * ClassWeights.contrast(firing, silent);
    }
  }

  Nonlinearity {
    State.require(
        drives.length > 0
            && IntStream.range(1, drives.length)
                .allMatch(k -> drives[k] > drives[k - 1] && scores[k] > scores[k - 1])
            && Arrays.stream(scores).allMatch(score -> Math.abs(score) <= Scores.EDGE),
        "the nonlinearity does not rise from -1 to 1");
  }

  /**
   * Sorts the nodes into bins of equal weight by filter output, and merges adjacent bins wherever
   * the firing probability does not rise (isotonic regression).
   */
  static Nonlinearity fit(double[] drives, ClassWeights weights) {
    int[] order = Rows.sortedBy(drives);
    List<Bin> bins = new ArrayList<>();
    Bin open = Bin.EMPTY;
    for (int at = 0; at < order.length; at++) {
      int node = order[at];
      open =
          open.plus(
              new Bin(
                  weights.total(node) * drives[node],
                  weights.firing()[node],
                  weights.silent()[node]));
      boolean full = open.weight() * BINS >= order.length;
      if (at == order.length - 1 || (full && drives[order[at + 1]] > drives[node])) {
        while (!bins.isEmpty() && !rises(bins.get(bins.size() - 1), open)) {
          open = open.plus(bins.remove(bins.size() - 1));
        }
        bins.add(open);
        open = Bin.EMPTY;
      }
    }
    return new Nonlinearity(
        bins.stream().mapToDouble(Bin::drive).toArray(),
        bins.stream().mapToDouble(Bin::score).toArray());
  }

  private static boolean rises(Bin from, Bin to) {
    return to.drive() > from.drive() && to.score() > from.score() + 1e-9;
  }

  static Nonlinearity restore(State state) {
    double[] drives = state.vector("knot_drives");
    return new Nonlinearity(drives, state.vector("knot_scores", drives.length));
  }

  State state() {
    return State.EMPTY.with("knot_drives", drives).with("knot_scores", scores);
  }

  double score(double drive) {
    int last = drives.length - 1;
    if (drive <= drives[0]) {
      return scores[0] - Scores.tail(drives[0] - drive);
    }
    if (drive >= drives[last]) {
      return scores[last] + Scores.tail(drive - drives[last]);
    }
    int k = 1;
    while (drives[k] < drive) {
      k++;
    }
    double share = (drive - drives[k - 1]) / (drives[k] - drives[k - 1]);
    return scores[k - 1] + share * (scores[k] - scores[k - 1]);
  }
}
