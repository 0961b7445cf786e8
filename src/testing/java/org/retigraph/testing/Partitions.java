package org.retigraph.testing;

/** Compares ways to sort items into groups. */
public final class Partitions {
  private Partitions() {}

  /** 1 if they agree, and about 0 by chance. */
  public static double adjustedRandIndex(int[] first, int[] second) {
    double both = 0;
    double inFirst = 0;
    double inSecond = 0;
    for (int i = 0; i < first.length; i++) {
      for (int j = 0; j < i; j++) {
        inFirst += first[i] == first[j] ? 1 : 0;
        inSecond += second[i] == second[j] ? 1 : 0;
        both += first[i] == first[j] && second[i] == second[j] ? 1 : 0;
      }
    }
    double chance = inFirst * inSecond / (first.length * (first.length - 1) / 2.0);
    return (both - chance) / ((inFirst + inSecond) / 2 - chance);
  }
}
