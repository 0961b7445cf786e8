package org.retigraph.pipeline.input.array;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.retigraph.extractors.InputException;

/** Collects the stored elements of a MATLAB sparse matrix, which come column by column. */
final class SparseMatrix {
  /** Zeros take no room in the file, so its size sets no bound. */
  private static final long MOST_ELEMENTS = 1L << 33;

  private final Object name;
  private final int rows;
  private final int columns;
  private final LongStream.Builder offsets = LongStream.builder();
  private final DoubleStream.Builder values = DoubleStream.builder();
  private long last = -1;

  SparseMatrix(Object name, int rows, int columns) {
    if (rows < 0 || columns < 0 || (long) rows * columns > MOST_ELEMENTS) {
      throw new InputException(
          name
              + " holds a sparse matrix of more than "
              + MOST_ELEMENTS
              + " elements. Save spike times, or wider bins.");
    }
    this.name = name;
    this.rows = rows;
    this.columns = columns;
  }

  void add(int row, int column, double value) {
    long offset = (long) column * rows + row;
    if (row < 0 || row >= rows || column >= columns || offset <= last) {
      throw Damage.of(name, "the elements of a sparse matrix are out of order");
    }
    last = offset;
    offsets.add(offset);
    values.add(value);
  }

  NumericArray array() {
    long[] places = offsets.build().toArray();
    double[] stored = values.build().toArray();
    return new LookupArray(
        new int[] {rows, columns},
        true,
        LookupArray.Type.OTHER,
        offset -> {
          int found = Arrays.binarySearch(places, offset);
          return found < 0 ? 0 : stored[found];
        });
  }
}
