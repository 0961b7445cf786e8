package org.retigraph.pipeline.input.spikes;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** A table whose columns are lists in a container, or those of a matrix. NaN is an empty cell. */
final class ArrayTable implements Table {
  private final Source source;
  private final List<String> header;
  private final int rowCount;

  /** Gives a column as {@code double[]} or as a list of texts, the first time that it is used. */
  private final IntFunction<Column> load;

  private final @Nullable Column[] columns;

  /** One of the two is empty. */
  private record Column(double[] numbers, List<String> texts) {}

  private ArrayTable(Source source, List<String> header, int rowCount, IntFunction<Column> load) {
    this.source = source;
    this.header = header;
    this.rowCount = rowCount;
    this.load = load;
    columns = new Column[header.size()];
  }

  /** Of lists that all have the same {@link #length}. */
  static ArrayTable ofLists(Source source, List<Variable> lists) {
    return new ArrayTable(
        source,
        lists.stream().map(Variable::ownName).toList(),
        length(lists.get(0)),
        column ->
            lists.get(column) instanceof Variable.Text text
                ? new Column(new double[0], text.texts().get())
                : new Column(
                    SpikeTimes.values(ArrayFiles.numbers(source, lists.get(column)), source),
                    List.of()));
  }

  /** What a {@code .npy} file holds, under a name. The file counts as an input once it is read. */
  static Variable inFile(Path file, String name, RunLog log) {
    try {
      Variable only = ArrayFiles.find(Source.of(file));
      if (only instanceof Variable.Text text) {
        return new Variable.Text(name, text.length(), recorded(text.texts(), file, log));
      }
      return only instanceof Variable.Numbers numbers && CountsFile.beside(file).isEmpty()
          ? new Variable.Numbers(name, numbers.shape(), recorded(numbers.array(), file, log))
          : new Variable.Other(name, "no list");
    } catch (InputException unreadable) {
      return new Variable.Other(name, "unreadable");
    }
  }

  private static <T> Supplier<T> recorded(Supplier<T> values, Path file, RunLog log) {
    return () -> {
      log.checksum(file);
      return values.get();
    };
  }

  /** Those of some lists that have a given length, as texts, in the order of their names. */
  static Stream<List<String>> named(
      Source source, List<Variable> lists, List<String> names, int length) {
    return names.stream()
        .flatMap(name -> lists.stream().filter(list -> list.ownName().equalsIgnoreCase(name)))
        .filter(list -> length(list) == length)
        .map(list -> texts(source, list));
  }

  /** The elements of one list, as ids are written. */
  static List<String> texts(Source source, Variable list) {
    return ofLists(source, List.of(list)).texts(0).toList();
  }

  /**
   * Of an array with two long axes.
   *
   * @param turned whether its rows are to be the columns
   */
  static ArrayTable ofMatrix(Source source, NumericArray matrix, boolean turned) {
    int[] axes = OrientedArray.longAxes(matrix);
    int rows = matrix.shape()[axes[turned ? 1 : 0]];
    int width = matrix.shape()[axes[turned ? 0 : 1]];
    double[] all = SpikeTimes.asMeant(matrix.readAll(source), matrix);
    boolean byColumn = matrix.columnMajor() != turned;
    return new ArrayTable(
        source,
        Table.numbered(width),
        rows,
        column ->
            new Column(
                IntStream.range(0, rows)
                    .mapToDouble(row -> all[byColumn ? column * rows + row : row * width + column])
                    .toArray(),
                List.of()));
  }

  /**
   * A variable as a column of some rows, if it has a value or several for each. Several are joined
   * into one text. NWB has an index beside each ragged column, of where its rows end.
   */
  static Optional<Variable> asColumn(Source source, Variable own, List<Variable> all, int rows) {
    Optional<Variable> index =
        all.stream().filter(other -> other.name().equals(own.name() + "_index")).findFirst();
    if (index.isPresent() && length(index.get()) == rows && length(own) > 0) {
      return Optional.of(
          new Variable.Text(own.name(), rows, () -> ragged(source, own, index.get())));
    }
    if (length(own) < 0
        && own instanceof Variable.Numbers matrix
        && matrix.shape().length == 2
        && matrix.shape()[0] == rows) {
      return Optional.of(new Variable.Text(own.name(), rows, () -> joinedRows(source, matrix)));
    }
    boolean isIndex =
        all.stream().anyMatch(other -> own.name().equals(other.name() + "_index"))
            || own.ownName().equals("timeseries_index");
    return Optional.of(own).filter(list -> length(list) == rows && !isIndex);
  }

  private static List<String> ragged(Source source, Variable list, Variable index) {
    List<String> values = texts(source, list);
    return Arrays.stream(
            SpikeTimes.cut(
                    IntStream.range(0, values.size()).asDoubleStream().toArray(),
                    ArrayFiles.numbers(source, index).readList(source))
                .orElseThrow(
                    () ->
                        new InputException(
                            source
                                + " is damaged: "
                                + index.name()
                                + " does not fit its column. Write it again.")))
        .map(
            row ->
                String.join("_", Arrays.stream(row).mapToObj(at -> values.get((int) at)).toList()))
        .toList();
  }

  private static List<String> joinedRows(Source source, Variable matrix) {
    ArrayTable turned = ofMatrix(source, ArrayFiles.numbers(source, matrix), true);
    return turned.columns().mapToObj(row -> String.join("_", turned.texts(row).toList())).toList();
  }

  /** The elements in a list of numbers or texts; -1 for any other variable. */
  static int length(Variable variable) {
    if (variable instanceof Variable.Numbers numbers
        && numbers.shape().length > 0
        && Arrays.stream(numbers.shape()).filter(length -> length > 1).count() <= 1) {
      return Arrays.stream(numbers.shape()).reduce(1, Math::multiplyExact);
    }
    return variable instanceof Variable.Text text ? text.length() : -1;
  }

  private Column column(int index) {
    Column column = columns[index];
    if (column == null) {
      column = load.apply(index);
      columns[index] = column;
    }
    return column;
  }

  boolean holdsText(int column) {
    return !column(column).texts().isEmpty();
  }

  @Override
  public List<String> header() {
    return header;
  }

  @Override
  public int rowCount() {
    return rowCount;
  }

  @Override
  public boolean isBlank(int row, int column) {
    Column own = column(column);
    return own.texts().isEmpty()
        ? Double.isNaN(own.numbers()[row])
        : own.texts().get(row).isBlank();
  }

  @Override
  public String text(int row, int column) {
    Column own = column(column);
    if (!own.texts().isEmpty()) {
      return own.texts().get(row).strip();
    }
    double value = own.numbers()[row];
    return value == (int) value
        ? Integer.toString((int) value)
        : Double.isFinite(value) ? SpikeTimes.plain(value) : "";
  }

  @Override
  public double number(int row, int column) {
    Column own = column(column);
    if (!own.texts().isEmpty() || !Double.isFinite(own.numbers()[row])) {
      throw new InputException(
          source
              + ", "
              + place(row)
              + " has no finite number in the column "
              + header.get(column)
              + ". Give one, or remove the row.");
    }
    return own.numbers()[row];
  }

  @Override
  public String place(int row) {
    return "position " + row + " (counted from 0)";
  }
}
