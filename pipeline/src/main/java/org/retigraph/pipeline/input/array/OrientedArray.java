package org.retigraph.pipeline.input.array;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Memory;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * An array seen with its axes in the order that we want, whatever order it was saved in. An axis
 * that it lacks has length 1.
 */
public final class OrientedArray {
  private static final int SLAB_VALUES = 1 << 20;
  private static final long MOST_ROW_VALUES = 1 << 27;

  /** Each value of a row is held as it was stored, in a slab and in the row, and has an offset. */
  private static final int BYTES_PER_VALUE = 4 * Double.BYTES;

  private final Source source;
  private final NumericArray array;
  private final List<String> roles;

  /** For each role, the stored axis, or -1. */
  private final int[] stored;

  /**
   * Names an array's axes.
   *
   * @param axes the stored axes in order; those of length 1 may be left out
   * @param roles the order wanted; the first, along which it is read, must be among the axes
   * @param option the option that names the axes, for messages
   */
  public OrientedArray(
      Source source, NumericArray array, Names axes, List<String> roles, String option) {
    this.source = source;
    this.array = array;
    this.roles = roles;
    int[] shape = array.shape();
    List<String> names = axes.list().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    names.stream()
        .filter(name -> !roles.contains(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw Spelling.unknown("axis in " + option + ":", name, roles);
            });
    int[] named =
        names.size() >= shape.length ? IntStream.range(0, shape.length).toArray() : longAxes(array);
    // MATLAB drops trailing axes of length 1, so a column-major array may have spare names.
    boolean fits =
        names.size() == named.length || (names.size() > shape.length && array.columnMajor());
    stored =
        roles.stream()
            .mapToInt(names::indexOf)
            .map(k -> k >= 0 && k < named.length ? named[k] : -1)
            .toArray();
    if (!fits || new HashSet<>(names).size() < names.size() || stored[0] < 0) {
      throw new InputException(
          source
              + " has shape "
              + array.shapeText()
              + ", which "
              + option
              + " "
              + axes
              + " does not fit. Name each axis once, "
              + roles.get(0)
              + " among them.");
    }
    if (Arrays.stream(shape).anyMatch(length -> length == 0)) {
      throw new InputException(
          source + " has shape " + array.shapeText() + ", which is empty. Check the file.");
    }
  }

  /** The axes that are longer than 1. */
  public static int[] longAxes(NumericArray array) {
    int[] shape = array.shape();
    return IntStream.range(0, shape.length).filter(axis -> shape[axis] != 1).toArray();
  }

  /** The error for an array whose axes nothing settles. */
  public static InputException ambiguous(
      Source source, NumericArray array, String option, String example) {
    return new InputException(
        source
            + " has shape "
            + array.shapeText()
            + ", and nothing says which axis is which. Name them in order, as in "
            + option
            + " "
            + example
            + ".");
  }

  public int length(String role) {
    int axis = stored[roles.indexOf(role)];
    return axis < 0 ? 1 : array.shape()[axis];
  }

  private double rowValues() {
    return SizeLimits.product(roles.stream().skip(1).mapToInt(this::length).toArray());
  }

  /**
   * Reads along the first role, a slab at a time. Each row holds the other roles in row-major
   * order. NaN and infinity are refused, with their place.
   */
  public Iterator<double[]> rows() {
    return rowsFrom(0);
  }

  /** The same, from some row on. */
  public Iterator<double[]> rowsFrom(int first) {
    return rows(first, false);
  }

  /** All rows, of an array in which NaN stands for a value that is missing. */
  public Iterator<double[]> rowsWithGaps() {
    return rows(0, true);
  }

  private Iterator<double[]> rows(int first, boolean gaps) {
    if (rowValues() > MOST_ROW_VALUES) {
      throw new InputException(
          source
              + " has shape "
              + array.shapeText()
              + ", which has more than "
              + MOST_ROW_VALUES
              + " values at each "
              + roles.get(0)
              + ". Check the file and its axes.");
    }
    Memory.require(
        (long) (BYTES_PER_VALUE * rowValues()),
        "The values at each " + roles.get(0) + " of " + source);
    int count = length(roles.get(0));
    int step = slabRows();
    Deque<double[]> ready = new ArrayDeque<>();
    return IntStream.range(first, count)
        .mapToObj(
            row -> {
              if (ready.isEmpty()) {
                readSlab(row, Math.min(count, row + step), gaps, ready);
              }
              return ready.remove();
            })
        .iterator();
  }

  /** How many rows are read at once. */
  public int slabRows() {
    int[] others = longAxes(array);
    boolean scattered =
        others.length > 0 && stored[0] != others[array.columnMajor() ? others.length - 1 : 0];
    // A slab of rows that are scattered over the file costs much the same however many it holds.
    return (int) Math.max(1, (scattered ? 4 : 1) * SLAB_VALUES / rowValues());
  }

  private void readSlab(int from, int to, boolean gaps, Deque<double[]> rows) {
    double[] slab = array.read(stored[0], from, to);
    int[] strides = strides(to - from);
    // A row that is stored in the order wanted needs no table of where its values are.
    int[] offsets = inOrder(strides) ? null : offsets(strides);
    for (int row = from; row < to; row++) {
      int first = (row - from) * strides[0];
      double[] values =
          offsets == null
              ? Arrays.copyOfRange(slab, first, first + (int) rowValues())
              : gathered(slab, first, offsets);
      for (int i = 0; i < values.length; i++) {
        if (gaps ? Double.isInfinite(values[i]) : !Double.isFinite(values[i])) {
          throw refusal(values[i], row, i, "Replace it, or cut that part out");
        }
      }
      rows.add(values);
    }
  }

  private boolean inOrder(int[] strides) {
    int next = 1;
    for (int role = roles.size() - 1; role > 0; role--) {
      int length = length(roles.get(role));
      if (length > 1 && strides[role] != next) {
        return false;
      }
      next *= length;
    }
    return true;
  }

  /** Where each value of a row lies, from the row's first. */
  private int[] offsets(int[] strides) {
    int[] offsets = {0};
    for (int role = 1; role < roles.size(); role++) {
      int length = length(roles.get(role));
      int[] finer = new int[offsets.length * length];
      for (int i = 0; i < offsets.length; i++) {
        for (int k = 0; k < length; k++) {
          finer[i * length + k] = offsets[i] + k * strides[role];
        }
      }
      offsets = finer;
    }
    return offsets;
  }

  private static double[] gathered(double[] slab, int first, int[] offsets) {
    double[] values = new double[offsets.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = slab[first + offsets[i]];
    }
    return values;
  }

  /** Each role's stride within a slab of the given length. */
  private int[] strides(int slabLength) {
    int[] shape = array.shape();
    shape[stored[0]] = slabLength;
    return Arrays.stream(stored)
        .map(
            axis ->
                IntStream.range(0, shape.length)
                    .filter(other -> array.columnMajor() ? other < axis : other > axis)
                    .map(other -> shape[other])
                    .reduce(1, Math::multiplyExact))
        .toArray();
  }

  /** The error for one value of one row. */
  public InputException refusal(double value, int row, int index, String cure) {
    Deque<String> place = new ArrayDeque<>();
    int rest = index;
    for (int role = roles.size() - 1; role > 0; role--) {
      if (stored[role] >= 0) {
        place.addFirst(roles.get(role) + " " + rest % length(roles.get(role)));
      }
      rest /= length(roles.get(role));
    }
    place.addFirst(roles.get(0) + " " + row);
    return new InputException(
        source
            + " holds "
            + value
            + " at "
            + String.join(", ", place)
            + " (counted from 0). "
            + cure
            + ".");
  }
}
