package org.retigraph.pipeline.input.array;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.settings.Names;

/** A stored array of real numbers that is read in slices. Safe to share between threads. */
public interface NumericArray {
  /** The lengths of the axes, as the program that saved the array shows them. */
  int[] shape();

  /** Whether the first axis changes fastest in what {@link #read} returns. */
  default boolean columnMajor() {
    return false;
  }

  /** Whether the elements are unsigned 8-bit numbers, which already are grey levels. */
  default boolean unsignedBytes() {
    return false;
  }

  /** Whether the elements were stored as 32-bit floating-point numbers. */
  default boolean singlePrecision() {
    return false;
  }

  /** Whether the format has a customary order of axes, as {@code .npy} has and MAT has not. */
  boolean conventional();

  /** The names of the axes, if the file states them. The user's own names override them. */
  default Optional<Names> declaredAxes() {
    return Optional.empty();
  }

  /** The frame rate, if the file states one. The user's own rate overrides it. */
  default Optional<FrameRate> declaredRate() {
    return Optional.empty();
  }

  /** The same array for a reader to whom NaN is a missing value; text otherwise refuses it. */
  default NumericArray withGaps() {
    return this;
  }

  /** The elements whose index on one axis is from {@code from} to {@code to - 1}. */
  double[] read(int axis, int from, int to);

  /** Copies elements that are stored next to each other. */
  @FunctionalInterface
  interface Runs<E extends Exception> {
    void copy(long offset, double[] into, int at, int count) throws E;
  }

  /** {@link #read} for an array that is stored in one piece. */
  default <E extends Exception> double[] readRuns(int axis, int from, int to, Runs<E> runs)
      throws E {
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

  /**
   * Every element, in the stored order.
   *
   * @param name what to call the array if it does not fit in memory
   */
  default double[] readAll(Object name) {
    int[] shape = shape();
    SizeLimits.requireInMemory(SizeLimits.product(shape) * Double.BYTES, name);
    int slowest = columnMajor() ? shape.length - 1 : 0;
    return SizeLimits.product(shape) == 0 ? new double[0] : read(slowest, 0, shape[slowest]);
  }

  /** The elements of an array that has at most one axis longer than 1. */
  default double[] readList(Object name) {
    if (Arrays.stream(shape()).filter(length -> length > 1).count() > 1) {
      throw new InputException(
          name + " has shape " + shapeText() + ". Give a single row or column of numbers.");
    }
    return readAll(name);
  }

  /** The shape as NumPy prints it. */
  default String shapeText() {
    return text(shape());
  }

  static String text(int[] shape) {
    return Arrays.stream(shape)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
