package org.retigraph.model.data;

import java.util.stream.IntStream;

/**
 * Feature vectors and when they occurred.
 *
 * @param times in frames, or in any other one unit; in any order
 */
public record Nodes(Vectors vectors, double[] times) {
  public Nodes {
    if (times.length != vectors.count()) {
      throw new IllegalArgumentException(
          vectors.count() + " vectors, but " + times.length + " times");
    }
  }

  /** Nodes whose time is their row number. */
  public static Nodes of(Vectors vectors) {
    return new Nodes(vectors, IntStream.range(0, vectors.count()).asDoubleStream().toArray());
  }

  public int count() {
    return times.length;
  }

  public Nodes select(int[] rows) {
    return new Nodes(vectors.select(rows), Rows.pick(times, rows));
  }
}
