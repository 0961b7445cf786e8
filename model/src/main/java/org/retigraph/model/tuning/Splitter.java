package org.retigraph.model.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;

/** Divides nodes into folds, so that each node is held out once. */
@FunctionalInterface
public interface Splitter {

  List<Split> split(double[] times, int folds);

  /** The same for labelled nodes. Only folds of independent nodes can be stratified by them. */
  default List<Split> split(double[] times, Labels labels, int folds) {
    return split(times, folds);
  }

  /**
   * Holds out contiguous blocks of time, and does not train on nodes within {@code gap} of a block.
   */
  static Splitter blocked(double gap) {
    return (times, folds) -> {
      int[] order = Rows.sortedBy(times);
      int count = Math.min(folds, order.length);
      return IntStream.range(0, count)
          .mapToObj(
              fold -> {
                int[] block =
                    Arrays.copyOfRange(
                        order,
                        (int) ((long) fold * order.length / count),
                        (int) ((fold + 1L) * order.length / count));
                double first = times[block[0]];
                double last = times[block[block.length - 1]];
                int[] train =
                    IntStream.range(0, times.length)
                        .filter(row -> Math.max(first - times[row], times[row] - last) > gap)
                        .toArray();
                Arrays.sort(block);
                return new Split(train, block);
              })
          .toList();
    };
  }

  /**
   * Spreads each class evenly and at random over the folds. For independent nodes, such as images.
   */
  static Splitter stratified(long seed) {
    return new RandomFolds(seed, Optional.empty());
  }
}
