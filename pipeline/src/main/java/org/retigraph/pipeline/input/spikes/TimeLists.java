package org.retigraph.pipeline.input.spikes;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.input.text.StackedLists;
import org.retigraph.pipeline.input.text.Table;
import org.retigraph.pipeline.input.text.TextFile;
import org.retigraph.pipeline.util.io.Source;

/** Spike times as a list for each train: in cells, columns, rows, arrays or files, or just one. */
final class TimeLists {
  private static final Pattern NUMBERED = Pattern.compile(".*\\d.*");

  private final Reading reading;
  private final Source source;
  private long padding;

  TimeLists(Reading reading) {
    this.reading = reading;
    source = reading.source();
  }

  SpikeTimes ofCells(Variable.Cells stored) {
    Variable.Cells array = flattened(stored);
    int[] shape = array.shape();
    if (shape.length != 2 || shape[0] == 0 || shape[1] == 0) {
      throw new InputException(
          source
              + " has shape "
              + NumericArray.text(shape)
              + ". Give a cell array of cells x repeats.");
    }
    boolean cellsFirst = cellsFirst(shape);
    double[][][] times = new double[shape[cellsFirst ? 1 : 0]][shape[cellsFirst ? 0 : 1]][];
    for (int item = 0; item < shape[0] * shape[1]; item++) {
      int row = item % shape[0];
      int column = item / shape[0];
      times[cellsFirst ? column : row][cellsFirst ? row : column] =
          train(values(array.item().apply(item)));
    }
    if (reading.axes().isEmpty() && shape[1] > 1) {
      reading
          .log()
          .note(
              source
                  + " was read as "
                  + shape[0]
                  + " cells x "
                  + shape[1]
                  + " repeats. If it is the other way round, add --spike-axes repeat,cell.");
    }
    notePadding();
    return SpikeTimes.numbered(times);
  }

  /** A list of equally long lists is a matrix, if the axes say so; it may as well list stimuli. */
  private Variable.Cells flattened(Variable.Cells outer) {
    List<Variable> items = IntStream.range(0, size(outer)).mapToObj(outer.item()).toList();
    if (items.stream().noneMatch(Variable.Cells.class::isInstance)) {
      return new Variable.Cells(outer.name(), outer.shape(), items::get);
    }
    if (items.size() == 1) {
      return flattened((Variable.Cells) items.get(0));
    }
    int length = items.get(0) instanceof Variable.Cells inner ? size(inner) : 0;
    boolean lists =
        isList(outer)
            && items.stream()
                .allMatch(
                    item ->
                        item instanceof Variable.Cells inner
                            && isList(inner)
                            && size(inner) == length);
    if (!lists || !reading.axisNames().matches("(cell,repeat|repeat,cell)(,time)?")) {
      throw new InputException(
          source
              + " holds "
              + items.size()
              + " cell arrays. If each belongs to one stimulus, pick one, as in "
              + Shell.quoted(source.file() + ":" + Variable.Cells.nameOf(outer.name(), 0))
              + (lists
                  ? "; if they hold each cell's repeats, add --spike-axes cell,repeat, or"
                      + " repeat,cell for each repeat's cells."
                  : "."));
    }
    return new Variable.Cells(
        outer.name(),
        new int[] {items.size(), length},
        item ->
            ((Variable.Cells) items.get(item % items.size())).item().apply(item / items.size()));
  }

  private static int size(Variable.Cells cells) {
    return Arrays.stream(cells.shape()).reduce(1, Math::multiplyExact);
  }

  private static boolean isList(Variable.Cells cells) {
    return Arrays.stream(cells.shape()).filter(length -> length > 1).count() <= 1;
  }

  private double[] values(Variable list) {
    Source own = new Source(source.file(), Optional.of(list.name()));
    return SpikeTimes.values(ArrayFiles.numbers(own, list), own);
  }

  private boolean cellsFirst(int[] shape) {
    boolean row = shape[0] == 1 && shape[1] > 1;
    String names = reading.axisNames().replaceFirst(",time$", "");
    // MATLAB makes a row by default, whether of cells or of one cell's repeats.
    if (names.equals("cell,repeat") || (names.isEmpty() && !row)) {
      return true;
    }
    if (names.equals("repeat,cell")) {
      return false;
    }
    if ((row || shape[1] == 1) && (names.equals("cell") || names.equals("repeat"))) {
      return names.equals("cell") != row;
    }
    throw new InputException(
        source
            + " has shape "
            + NumericArray.text(shape)
            + ", and nothing says which axis is which. Give --spike-axes "
            + (row ? "cell or repeat." : "cell,repeat or repeat,cell."));
  }

  SpikeTimes ofOneCell(double[] stored) {
    double[] train = train(stored);
    SpikeTimes.requireOneTrain(train, source);
    notePadding();
    return SpikeTimes.numbered(new double[][][] {{train}});
  }

  SpikeTimes ofColumns(Table table, int[] columns, boolean named) {
    if (columns.length < table.header().size()) {
      reading
          .log()
          .note(
              "Columns of "
                  + source
                  + " that hold words, and were left out: "
                  + (table.header().size() - columns.length)
                  + ".");
    }
    return ofTrains(
        named
            ? Arrays.stream(columns).mapToObj(table.header()::get).toList()
            : SpikeTimes.positions(columns.length),
        Arrays.stream(columns).mapToObj(column -> upToLast(column(table, column))).toList());
  }

  /** With {@code named}, each row begins with its name. */
  SpikeTimes ofRows(Table table, boolean named) {
    return ofTrains(
        named
            ? IntStream.range(0, table.rowCount()).mapToObj(row -> table.text(row, 0)).toList()
            : SpikeTimes.positions(table.rowCount()),
        IntStream.range(0, table.rowCount())
            .mapToObj(
                row ->
                    IntStream.range(named ? 1 : 0, table.header().size())
                        .mapToDouble(column -> valueAt(table, row, column))
                        .toArray())
            .map(TimeLists::upToLast)
            .toList());
  }

  /** Words that break into one rising train, or name the same thing again, are no cells' names. */
  Layout ofStacked(StackedLists stacked) {
    List<String> names = stacked.names();
    for (int k = 1; k < names.size(); k++) {
      double[] before = stacked.lists().get(k - 1);
      double[] own = stacked.lists().get(k);
      boolean anew = before.length == 0 || own.length == 0 || own[0] < before[before.length - 1];
      if (!anew
          && !(NUMBERED.matcher(names.get(k)).matches()
              && NUMBERED.matcher(names.get(k - 1)).matches())) {
        throw new InputException(
            source
                + " has the line '"
                + names.get(k)
                + "' among rising times. Remove it, or number the names if each begins a cell's"
                + " train.");
      }
    }
    return ofTrains(names, stacked.lists());
  }

  SpikeTimes ofVariables(List<Variable> lists, Function<Variable, String> name) {
    return ofTrains(lists.stream().map(name).toList(), lists.stream().map(this::values).toList());
  }

  /** Where some files are numbered, the others are taken for notes and triggers. */
  SpikeTimes ofFolder() {
    List<Path> all =
        NumberedFiles.list(
            source.file(),
            Pattern.compile("(?i).*\\.(txt|csv|tsv|dat|asc|npy|mat|xlsx|spk|spikes)"));
    List<Path> numbered =
        all.stream().filter(file -> NUMBERED.matcher(Source.of(file).stem()).matches()).toList();
    List<Path> files = numbered.isEmpty() ? all : numbered;
    if (files.isEmpty() || (numbered.isEmpty() && !reading.times())) {
      throw new InputException(
          source.file()
              + " has no spike_times.npy, and no numbered file of times for each unit. Name a file"
              + " or the folder that Kilosort or Phy wrote; if each file is a unit's, give"
              + " spikes.unit.");
    }
    if (files.size() < all.size()) {
      reading
          .log()
          .note(
              "Files in "
                  + source
                  + " that are not numbered like the others, and were left out: "
                  + Silences.some(
                      all.stream()
                          .filter(file -> !files.contains(file))
                          .map(NumberedFiles::name)
                          .toList())
                  + ".");
    }
    List<SpikeTimes> units = files.stream().map(this::ofFile).toList();
    List<Optional<SpikeSettings.Unit>> stated =
        units.stream()
            .filter(unit -> unit.times()[0][0].length > 0)
            .map(unit -> unit.clock().unit())
            .distinct()
            .toList();
    if (stated.size() > 1) {
      throw new InputException(
          "The files in " + source + " do not all state the same unit of time. Head them alike.");
    }
    return ofTrains(
        files.stream().map(file -> Source.of(file).stem()).toList(),
        units.stream().map(unit -> unit.times()[0][0]).toList(),
        stated.stream().flatMap(Optional::stream).findFirst());
  }

  private SpikeTimes ofFile(Path file) {
    if (TextFile.holdsNoNumber(file)) {
      return SpikeTimes.numbered(new double[][][] {{{}}});
    }
    return new Reading(Source.of(file), Optional.empty(), reading.settings(), true, reading.log())
        .layout()
        .map(Layout::read)
        .filter(unit -> unit.cells().size() == 1 && unit.times().length == 1)
        .orElseThrow(
            () ->
                new InputException(
                    file
                        + " is not one cell's list of times, as each file of a folder must be. Name"
                        + " one file, or move this one away."));
  }

  SpikeTimes ofTrains(List<String> names, List<double[]> lists) {
    List<Optional<SpikeSettings.Unit>> stated =
        names.stream().map(Headings::unitIn).distinct().toList();
    // One name, such as ch_1s, may end like a unit by chance.
    return ofTrains(
        names, lists, stated.size() == 1 && names.size() > 1 ? stated.get(0) : Optional.empty());
  }

  /** Trains are cells, unless their names or the axes call them one cell's repeats. */
  private SpikeTimes ofTrains(
      List<String> names, List<double[]> lists, Optional<SpikeSettings.Unit> unit) {
    Map<String, String> seen = new HashMap<>();
    Map<String, double[]> byId = new HashMap<>();
    for (int k = 0; k < names.size(); k++) {
      String name = names.get(k);
      if (IdColumn.isNoId(name)) {
        throw new InputException(
            source + " has a train called '" + name + "'. Give it an id, or remove it.");
      }
      String earlier = seen.put(Ids.looseKey(name), name);
      if (earlier != null) {
        throw new InputException(
            source
                + " has trains called '"
                + earlier
                + "' and '"
                + name
                + "'. Give each a name of its own, or join those of one cell.");
      }
      double[] train = train(lists.get(k));
      SpikeTimes.requireOneTrain(train, "The train " + name + " in " + source);
      byId.put(Ids.written(name), train);
    }
    List<String> ids = Ids.sorted(byId.keySet());
    double[][] trains = ids.stream().map(byId::get).toArray(double[][]::new);
    notePadding();
    boolean repeats =
        reading.axes().isPresent()
            ? reading.axisNames().contains("repeat")
            : names.stream().allMatch(Headings::isOneRepeat);
    if (reading.axisNames().contains("cell") && repeats) {
      throw new InputException(
          source
              + " has one list for each cell, or for each repeat. Give --spike-axes only one of the"
              + " two.");
    }
    return new SpikeTimes(
        repeats ? List.of("0") : ids,
        repeats
            ? Arrays.stream(trains).map(train -> new double[][] {train}).toArray(double[][][]::new)
            : new double[][][] {trains},
        new SpikeTimes.Clock(unit, Optional.empty(), Optional.empty(), !repeats),
        Gaps.NONE);
  }

  /** A table's column, with NaN for its empty cells. */
  static double[] column(Table table, int column) {
    return IntStream.range(0, table.rowCount())
        .mapToDouble(row -> valueAt(table, row, column))
        .toArray();
  }

  private static double valueAt(Table table, int row, int column) {
    return table.isBlank(row, column) ? Double.NaN : table.number(row, column);
  }

  /** Empty cells after a list need no note, but those within it do. */
  private static double[] upToLast(double[] values) {
    int end = values.length;
    while (end > 0 && Double.isNaN(values[end - 1])) {
      end--;
    }
    return Arrays.copyOf(values, end);
  }

  /** Without NaNs, and without the zeros that fill a list up to a common length. */
  static double[] withoutPadding(double[] stored) {
    double[] times = Arrays.stream(stored).filter(time -> !Double.isNaN(time)).toArray();
    int end = times.length;
    while (end > 0 && times[end - 1] == 0) {
      end--;
    }
    // One zero that keeps the times in order is a spike.
    if (end == times.length - 1 && (end == 0 || times[end - 1] < 0)) {
      end++;
    }
    return Arrays.copyOf(times, end);
  }

  private double[] train(double[] stored) {
    double[] times = withoutPadding(stored);
    if (!Arrays.stream(times).allMatch(Double::isFinite)) {
      throw new InputException(source + " holds an infinite spike time. Remove it.");
    }
    padding += stored.length - times.length;
    return times;
  }

  private void notePadding() {
    if (padding > 0) {
      reading
          .log()
          .note("NaNs and trailing zeros in " + source + " left out as padding: " + padding + ".");
    }
  }
}
