package org.retigraph.model.tuning;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;

/**
 * Deals independent nodes, such as images, to the folds at random, and each class evenly.
 *
 * @param groupOf from an image's number, which is its time, to one that it shares with the images
 *     that must go with it; empty if each node is dealt alone
 */
public record RandomFolds(long seed, Optional<IntUnaryOperator> groupOf) implements Splitter {
  @Override
  public List<Split> split(double[] times, int folds) {
    return deal(times, List::of, folds);
  }

  @Override
  public List<Split> split(double[] times, Labels labels, int folds) {
    return deal(
        times,
        rows -> {
          Labels own = labels.select(rows);
          return List.of(Rows.pick(rows, own.nodes(true)), Rows.pick(rows, own.nodes(false)));
        },
        folds);
  }

  /**
   * The first node of each group is dealt, and the others follow it. Classes are formed among those
   * first nodes alone, since a class is relative to the mean.
   */
  private List<Split> deal(double[] times, Function<int[], List<int[]>> classes, int folds) {
    Map<Integer, Integer> firstRows = new HashMap<>();
    int[] leaders = new int[times.length];
    Arrays.setAll(
        leaders,
        row ->
            firstRows.computeIfAbsent(
                groupOf.map(own -> own.applyAsInt((int) times[row])).orElse(row), unused -> row));
    SplittableRandom random = new SplittableRandom(seed);
    int[] foldOf = new int[times.length];
    int dealt = 0;
    for (int[] rows : classes.apply(Arrays.stream(leaders).distinct().toArray())) {
      for (int row : Rows.shuffled(rows, random)) {
        foldOf[row] = dealt++ % folds;
      }
    }
    return IntStream.range(0, Math.min(folds, dealt))
        .mapToObj(
            fold ->
                new Split(
                    IntStream.range(0, times.length)
                        .filter(row -> foldOf[leaders[row]] != fold)
                        .toArray(),
                    IntStream.range(0, times.length)
                        .filter(row -> foldOf[leaders[row]] == fold)
                        .toArray()))
        .toList();
  }
}
