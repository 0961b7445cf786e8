package org.retigraph.model.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * For each node, its firing probability p: the share of the trials in which the target fired, so 0
 * or 1 for a single trial.
 */
public final class Labels {
  private final double[] shares;
  private final double mean;
  private final boolean graded;

  /** Takes ownership of the array. */
  public Labels(double[] shares) {
    this(shares, false);
  }

  private Labels(double[] shares, boolean graded) {
    this.graded = graded;
    if (!Arrays.stream(shares).allMatch(p -> p >= 0 && p <= 1)) {
      throw new IllegalArgumentException("labels must be from 0 to 1");
    }
    this.shares = shares;
    this.mean = Arrays.stream(shares).average().orElse(0);
  }

  /** Values of a real-valued signal, scaled to lie from 0 to 1. A score then estimates 2 p - 1. */
  public static Labels graded(double[] values) {
    return new Labels(values, true);
  }

  public boolean graded() {
    return graded;
  }

  public int count() {
    return shares.length;
  }

  public double share(int node) {
    return shares[node];
  }

  public double[] shares() {
    return shares.clone();
  }

  public double mean() {
    return mean;
  }

  /** The hard label, for learners that need one. */
  public boolean positive(int node) {
    return shares[node] > mean;
  }

  /** The nodes with one hard label, in order. */
  public int[] nodes(boolean positive) {
    return IntStream.range(0, count()).filter(node -> positive(node) == positive).toArray();
  }

  /** Whether there is anything to learn. */
  public boolean vary() {
    int positives = nodes(true).length;
    return positives > 0 && positives < count();
  }

  public Labels hardened() {
    return new Labels(
        IntStream.range(0, count()).mapToDouble(node -> positive(node) ? 1 : 0).toArray());
  }

  public Labels select(int[] rows) {
    return new Labels(Rows.pick(shares, rows), graded);
  }
}
