package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Each repeat predicted from the mean of the others, cut at that mean's own mean. All arrays are by
 * frame.
 *
 * @param hits the share of the repeats in use that fired and were predicted to
 * @param falseAlarms the share that did not fire but were predicted to
 * @param firings in how many of all repeats the target fired; the mean that one of them sees in the
 *     others is proportional to this, less 1 if it fired itself
 */
public record Ceiling(double[] hits, double[] falseAlarms, int[] firings) {
  static Ceiling of(List<BitSet> used, int[] firings) {
    int frames = firings.length;
    long all = Arrays.stream(firings).asLongStream().sum();
    double[] hits = new double[frames];
    double[] falseAlarms = new double[frames];
    for (BitSet fired : used) {
      long others = all - fired.cardinality();
      for (int t = 0; t < frames; t++) {
        if ((firings[t] - (fired.get(t) ? 1L : 0)) * frames > others) {
          (fired.get(t) ? hits : falseAlarms)[t] += 1.0 / used.size();
        }
      }
    }
    return new Ceiling(hits, falseAlarms, firings);
  }
}
