package org.retigraph.model.data;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Choosing and ordering row numbers. */
public final class Rows {
  private Rows() {}

  public static int[] all(int count) {
    return IntStream.range(0, count).toArray();
  }

  public static double[] pick(double[] values, int[] rows) {
    return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
  }

  public static int[] pick(int[] values, int[] rows) {
    return Arrays.stream(rows).map(row -> values[row]).toArray();
  }

  /** Row numbers by ascending value; equal values keep their order. */
  public static int[] sortedBy(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(row -> values[row]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /**
   * The rows of the {@code count} smallest values, smallest first; equal values keep their order.
   */
  public static int[] smallest(double[] values, int count) {
    int[] best = new int[Math.min(count, values.length)];
    int held = 0;
    for (int row = 0; row < values.length && best.length > 0; row++) {
      if (held == best.length && values[row] >= values[best[held - 1]]) {
        continue;
      }
      int place = held < best.length ? held++ : held - 1;
      for (; place > 0 && values[best[place - 1]] > values[row]; place--) {
        best[place] = best[place - 1];
      }
      best[place] = row;
    }
    return best;
  }

  /** The rows of the {@code count} largest values, largest first. */
  public static int[] largest(double[] values, int count) {
    return smallest(Arrays.stream(values).map(value -> -value).toArray(), count);
  }

  /** Row or frame numbers as positions on an axis. */
  public static double[] asDoubles(int[] rows) {
    return Arrays.stream(rows).asDoubleStream().toArray();
  }

  /** At most {@code most} of the rows, evenly spread and in order. */
  public static int[] thinned(int[] rows, int most) {
    int count = Math.min(most, rows.length);
    return IntStream.range(0, count)
        .map(i -> rows[(int) ((2L * i + 1) * rows.length / (2L * count))])
        .toArray();
  }

  /** At most {@code most} of some rows, in runs of 256 neighbours that are spread evenly. */
  public static int[] thinnedInRuns(int[] rows, int most) {
    int run = 256;
    return Arrays.stream(thinned(all((rows.length + run - 1) / run), most / run))
        .flatMap(k -> Arrays.stream(rows, k * run, Math.min(rows.length, (k + 1) * run)))
        .toArray();
  }

  public static int[] shuffled(int[] rows, SplittableRandom random) {
    return sample(rows, rows.length, random);
  }

  /** {@code count} different rows in random order. */
  public static int[] sample(int[] rows, int count, SplittableRandom random) {
    int[] deck = rows.clone();
    for (int i = 0; i < count; i++) {
      int j = random.nextInt(i, deck.length);
      int drawn = deck[j];
      deck[j] = deck[i];
      deck[i] = drawn;
    }
    return Arrays.copyOf(deck, count);
  }

  /** The rows of both, ascending. */
  public static int[] merged(int[] first, int[] second) {
    return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).sorted().toArray();
  }

  /** Whether each row is greater than the one before. */
  public static boolean ascending(int[] rows) {
    return IntStream.range(1, rows.length).allMatch(i -> rows[i] > rows[i - 1]);
  }

  /** Whether all of some rows occur among others, which ascend. */
  public static boolean among(int[] rows, int[] others) {
    return Arrays.stream(rows).allMatch(row -> Arrays.binarySearch(others, row) >= 0);
  }
}
