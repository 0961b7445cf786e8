package org.retigraph.pipeline.array;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A stored array of real numbers that is read in slices. Safe to share between threads. */
public interface NumericArray {
  /** The lengths of the axes, as the program that saved the array shows them. */
  int[] shape();

  /** Whether the first axis changes fastest in what {@link #read} returns. */
  boolean columnMajor();

  /** Whether the elements are unsigned 8-bit numbers, which already are grey levels. */
  boolean unsignedBytes();

  /** Whether the format has a customary order of axes, as {@code .npy} has and MAT has not. */
  boolean conventional();

  /** The elements whose index on one axis is from {@code from} to {@code to - 1}. */
  double[] read(int axis, int from, int to);

  /** Copies elements that are stored next to each other. */
  @FunctionalInterface
  interface Runs {
    void copy(long offset, double[] into, int at, int count) throws IOException;
  }

  /** {@link #read} for an array that is stored in one piece. */
  default double[] readRuns(int axis, int from, int to, Runs runs) throws IOException {
    int[] shape = shape();
    long before = Arrays.stream(shape, 0, axis).asLongStream().reduce(1, Math::multiplyExact);
    long after =
        Arrays.stream(shape, axis + 1, shape.length).asLongStream().reduce(1, Math::multiplyExact);
    long outer = columnMajor() ? after : before;
    long inner = columnMajor() ? before : after;
    int run = Math.toIntExact((to - from) * inner);
    double[] values = new double[Math.toIntExact(outer * run)];
    for (int k = 0; k < outer; k++) {
      runs.copy(((long) k * shape[axis] + from) * inner, values, k * run, run);
    }
    return values;
  }

  /** The shape as NumPy prints it. */
  default String shapeText() {
    return Arrays.stream(shape())
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
