package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.tuning.Split;

/** Sets some training rows aside, to stop the descent and to choose between shapes. */
final class InnerSplit {
  /** One row in this many is set aside; in a short recording more, to have enough spikes. */
  private static final int LONG_FOLDS = 8;

  private static final int SHORT_FOLDS = 5;
  private static final int SHORT = 4000;
  private static final int MOST_BLOCKS = 4;

  /** Rows for each block, in units of the look-back, so that the gaps cost at most 8 % of them. */
  private static final int ROWS_PER_BLOCK = 25;

  private InnerSplit() {}

  /**
   * Indices into the examples' rows; either part may be empty. All but the shortest recordings give
   * several blocks, spread out, as cells drift and stimuli differ.
   */
  static Split of(RateExamples examples, int lookback) {
    int count = examples.rows().length;
    if (count < SHORT_FOLDS) {
      return new Split(new int[0], new int[0]);
    }
    int folds = count < SHORT ? SHORT_FOLDS : LONG_FOLDS;
    int blocks = Math.max(1, Math.min(MOST_BLOCKS, count / ROWS_PER_BLOCK / (lookback + 1)));
    List<Split> splits = examples.splitter().split(examples.times(), folds * blocks);
    List<Split> chosen =
        IntStream.iterate(splits.size() - 1, i -> i >= 0, i -> i - folds)
            .mapToObj(splits::get)
            .toList();
    int[] votes = new int[count];
    chosen.forEach(split -> Arrays.stream(split.train()).forEach(row -> votes[row]++));
    return new Split(
        IntStream.range(0, count).filter(row -> votes[row] == chosen.size()).toArray(),
        chosen.stream().flatMapToInt(split -> Arrays.stream(split.test())).sorted().toArray());
  }
}
