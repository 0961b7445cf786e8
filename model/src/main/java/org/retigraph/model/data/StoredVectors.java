package org.retigraph.model.data;

import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;

/**
 * Vectors that lie outside the heap in single precision, as in a mapped file. A selection of rows,
 * and a shift and scale of each column, stay of this type, so a solver can still multiply by the
 * stored values where they are. The value in a column is {@code (stored - origin) * factor -
 * shift}.
 */
public final class StoredVectors implements Vectors {
  /**
   * Consecutive rows that are stored together.
   *
   * @param values row after row, in a direct buffer of native byte order that nobody changes
   */
  public record Block(int firstRow, FloatBuffer values) {
    public Block {
      if (!values.isDirect() || values.order() != ByteOrder.nativeOrder()) {
        throw new IllegalArgumentException("stored values must be direct and in native order");
      }
    }
  }

  private record Columns(double[] origin, double[] factors, double[] shift) {
    static Columns unchanged(int width) {
      return new Columns(new double[width], Vectors.ones(width), new double[width]);
    }
  }

  /** Equal for all views of the same stored rows, and for no others. */
  public static final class Table {
    private final int count;

    private Table(int count) {
      this.count = count;
    }

    public int count() {
      return count;
    }
  }

  private final Table table;
  private final List<Block> blocks;
  private final int[] firstRows;

  /** For each of this view's rows, its number among the stored ones. */
  private final int[] rows;

  private final Columns columns;

  private StoredVectors(
      Table table, List<Block> blocks, int[] firstRows, int[] rows, Columns columns) {
    this.table = table;
    this.blocks = blocks;
    this.firstRows = firstRows;
    this.rows = rows;
    this.columns = columns;
  }

  /** A table of {@code count} rows. Rows that no block holds must never be read. */
  public static StoredVectors of(int count, int width, Collection<Block> blocks) {
    List<Block> sorted = blocks.stream().sorted(Comparator.comparingInt(Block::firstRow)).toList();
    return new StoredVectors(
        new Table(count),
        sorted,
        sorted.stream().mapToInt(Block::firstRow).toArray(),
        Rows.all(count),
        Columns.unchanged(width));
  }

  @Override
  public int count() {
    return rows.length;
  }

  @Override
  public int width() {
    return columns.origin().length;
  }

  @Override
  public DMatrixRMaj read(int[] wanted) {
    int width = width();
    DMatrixRMaj matrix = new DMatrixRMaj(wanted.length, width);
    float[] stored = new float[width];
    double[] values = new double[width];
    for (int i = 0; i < wanted.length; i++) {
      readStored(wanted[i], stored);
      convert(stored, values);
      System.arraycopy(values, 0, matrix.data, i * width, width);
    }
    return matrix;
  }

  /** Two loops over whole arrays, since only that form is compiled to vector instructions. */
  private void convert(float[] stored, double[] values) {
    for (int c = 0; c < values.length; c++) {
      values[c] = stored[c];
    }
    fromStored(values);
  }

  /** Shifts and scales a vector in place as this view does its stored rows, and returns it. */
  public double[] fromStored(double[] values) {
    double[] origin = columns.origin();
    double[] factors = columns.factors();
    double[] shift = columns.shift();
    for (int c = 0; c < values.length; c++) {
      values[c] = (values[c] - origin[c]) * factors[c] - shift[c];
    }
    return values;
  }

  /** The same rows without their shift and scale. */
  public StoredVectors asStored() {
    return new StoredVectors(table, blocks, firstRows, rows, Columns.unchanged(width()));
  }

  public Table table() {
    return table;
  }

  /** For each row, its number in the table. */
  public int[] storedRows() {
    return rows.clone();
  }

  /** Copies one row as it is stored, before any shift and scale. */
  public void readStored(int row, float[] into) {
    Block block = blockOf(rows[row]);
    block.values().get((rows[row] - block.firstRow()) * width(), into);
  }

  private Block blockOf(int storedRow) {
    int found = Arrays.binarySearch(firstRows, storedRow);
    int index = found >= 0 ? found : -found - 2;
    if (index < 0 || storedRow >= end(blocks.get(index))) {
      throw new IndexOutOfBoundsException("row " + storedRow + " was never stored");
    }
    return blocks.get(index);
  }

  private int end(Block block) {
    return block.firstRow() + block.values().limit() / width();
  }

  @Override
  public StoredVectors select(int[] wanted) {
    return new StoredVectors(table, blocks, firstRows, Rows.pick(rows, wanted), columns);
  }

  @Override
  public StoredVectors rescaled(double[] origin, double[] factors) {
    requireWidth(origin.length);
    boolean asStored =
        Arrays.stream(offsets()).allMatch(offset -> offset == 0)
            && Arrays.stream(columns.factors()).allMatch(factor -> factor == 1);
    // The first origin is kept apart, so that a large mean is taken off before any rounding.
    if (asStored) {
      return new StoredVectors(
          table, blocks, firstRows, rows, new Columns(origin, factors, new double[width()]));
    }
    Columns both = new Columns(columns.origin(), new double[width()], new double[width()]);
    Arrays.setAll(both.factors(), c -> columns.factors()[c] * factors[c]);
    Arrays.setAll(both.shift(), c -> (columns.shift()[c] + origin[c]) * factors[c]);
    return new StoredVectors(table, blocks, firstRows, rows, both);
  }

  /** Reading them costs no more than reading a copy would. */
  @Override
  public Vectors keptIfSmall() {
    return this;
  }

  /** The value in a column is {@code stored * factor - offset}. */
  public double[] factors() {
    return columns.factors().clone();
  }

  /** See {@link #factors()}. */
  public double[] offsets() {
    double[] offsets = new double[width()];
    Arrays.setAll(offsets, c -> columns.origin()[c] * columns.factors()[c] + columns.shift()[c]);
    return offsets;
  }

  /** This view's rows as they are stored, in the longest blocks that they form, in order. */
  public Stream<Block> runs() {
    int[] starts =
        IntStream.rangeClosed(0, count())
            .filter(
                i ->
                    i == 0
                        || i == count()
                        || rows[i] != rows[i - 1] + 1
                        || Arrays.binarySearch(firstRows, rows[i]) >= 0)
            .toArray();
    return IntStream.range(1, starts.length).mapToObj(k -> run(starts[k - 1], starts[k]));
  }

  private Block run(int from, int to) {
    Block block = blockOf(rows[from]);
    return new Block(
        from,
        block.values().slice((rows[from] - block.firstRow()) * width(), (to - from) * width()));
  }
}
