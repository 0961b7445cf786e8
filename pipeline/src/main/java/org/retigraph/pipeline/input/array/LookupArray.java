package org.retigraph.pipeline.input.array;

import java.util.function.LongToDoubleFunction;

/**
 * An array whose elements are asked for one by one.
 *
 * @param element gives the element at an offset in the stored order
 */
record LookupArray(int[] lengths, boolean matlab, Type type, LongToDoubleFunction element)
    implements NumericArray {
  /** The stored types that make a difference to how values are taken. */
  enum Type {
    UNSIGNED_BYTE,
    SINGLE,
    OTHER
  }

  @Override
  public boolean unsignedBytes() {
    return type == Type.UNSIGNED_BYTE;
  }

  @Override
  public boolean singlePrecision() {
    return type == Type.SINGLE;
  }

  @Override
  public int[] shape() {
    return lengths.clone();
  }

  @Override
  public boolean columnMajor() {
    return matlab;
  }

  @Override
  public boolean conventional() {
    return !matlab;
  }

  @Override
  public double[] read(int axis, int from, int to) {
    return readRuns(
        axis,
        from,
        to,
        (offset, into, at, count) -> {
          for (int i = 0; i < count; i++) {
            into[at + i] = element.applyAsDouble(offset + i);
          }
        });
  }
}
