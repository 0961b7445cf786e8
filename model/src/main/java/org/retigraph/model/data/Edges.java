package org.retigraph.model.data;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Undirected edges between nodes numbered from 0: edge e joins {@code from[e]} and {@code to[e]}.
 */
public record Edges(int[] from, int[] to) {
  public Edges {
    if (from.length != to.length) {
      throw new IllegalArgumentException(from.length + " starts, but " + to.length + " ends");
    }
  }

  public int count() {
    return from.length;
  }

  /** The edges whose number passes a test. */
  public Edges filter(IntPredicate keep) {
    int[] kept = IntStream.range(0, count()).filter(keep).toArray();
    return new Edges(Rows.pick(from, kept), Rows.pick(to, kept));
  }

  /**
   * The edges among some of {@code nodeCount} nodes, which are renumbered by their place in rows.
   */
  public Edges among(int[] rows, int nodeCount) {
    int[] place = new int[nodeCount];
    Arrays.fill(place, -1);
    for (int i = 0; i < rows.length; i++) {
      place[rows[i]] = i;
    }
    Edges kept = filter(e -> place[from[e]] >= 0 && place[to[e]] >= 0);
    return new Edges(Rows.pick(place, kept.from), Rows.pick(place, kept.to));
  }

  /** For each node, the numbers of the edges that end at it, ascending. */
  public int[][] incident(int nodeCount) {
    int[] left = new int[nodeCount];
    for (int e = 0; e < count(); e++) {
      left[from[e]]++;
      left[to[e]]++;
    }
    int[][] incident = Arrays.stream(left).mapToObj(int[]::new).toArray(int[][]::new);
    for (int e = count() - 1; e >= 0; e--) {
      incident[from[e]][--left[from[e]]] = e;
      incident[to[e]][--left[to[e]]] = e;
    }
    return incident;
  }

  /** Collects edges. */
  public static final class Builder {
    private final LongStream.Builder pairs = LongStream.builder();

    public void add(int i, int j) {
      pairs.add((long) Math.min(i, j) << 32 | Math.max(i, j));
    }

    /** Each edge once, smaller end first, in ascending order. */
    public Edges build() {
      long[] sorted = pairs.build().sorted().toArray();
      long[] unique =
          IntStream.range(0, sorted.length)
              .filter(e -> e == 0 || sorted[e] != sorted[e - 1])
              .mapToLong(e -> sorted[e])
              .toArray();
      return new Edges(
          Arrays.stream(unique).mapToInt(pair -> (int) (pair >> 32)).toArray(),
          Arrays.stream(unique).mapToInt(pair -> (int) pair).toArray());
    }
  }
}
