package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.spikes.SpikeTimes.Repeats;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.input.text.StackedLists;
import org.retigraph.pipeline.util.io.Source;

/** Spike times as a list for each train: in cells, columns, rows, arrays or files, or just one. */
final class TimeLists {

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
      throw reading.refusal(
          "has shape " + NumericArray.text(shape) + ". Give a cell array of cells x repeats.");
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
      reading.note(
          "was read as "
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
      throw reading.refusal(
          "holds "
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
    if (names.isEmpty()) {
      reading.offerAxes("cell");
    }
    throw reading.refusal(
        "has shape "
            + NumericArray.text(shape)
            + ", and nothing says which axis is which. Give --spike-axes "
            + (row ? "cell or repeat." : "cell,repeat or repeat,cell."));
  }

  SpikeTimes ofOneCell(double[] stored) {
    double[] train = train(stored);
    SpikeTimes.requireOneTrain(train, reading.settings(), source);
    notePadding();
    return SpikeTimes.numbered(new double[][][] {{train}});
  }

  /** Empty if the lines between the times are only remarks on one train. */
  Optional<SpikeTimes> ofStacked(StackedLists stacked) {
    List<String> names = stacked.names();
    List<double[]> lists = withoutLengths(stacked.lists());
    if (reading.axes().isEmpty() && reading.settings().lists().isEmpty()) {
      double[] all = lists.stream().flatMapToDouble(Arrays::stream).toArray();
      if (stacked.comments()
          && (SpikeTimes.stepBack(all).isEmpty() || !reading.settings().checkOrder())) {
        reading.note(
            "was read as one train with comments. If each comment begins a cell's train,"
                + " add --spike-axes cell.");
        return Optional.empty();
      }
      requireNames(names, lists);
    }
    List<Integer> all = IntStream.range(0, names.size()).boxed().toList();
    return Optional.of(
        ofLists(new TrainNames(reading).chosen(all, names::get), names::get, lists::get));
  }

  /** Words that break into one rising train are no cell's name, unless they continue a series. */
  private void requireNames(List<String> names, List<double[]> lists) {
    for (int k = 1; k < names.size(); k++) {
      double[] before = lists.get(k - 1);
      double[] own = lists.get(k);
      boolean anew = before.length == 0 || own.length == 0 || own[0] < before[before.length - 1];
      if (!anew && !TrainNames.areSeries(names.subList(k - 1, k + 1))) {
        throw reading.refusal(
            "has the line '"
                + names.get(k)
                + "' among rising times. Remove it or, if each such line begins a cell's train, add"
                + " --spike-axes cell.");
      }
    }
  }

  /** Some programs write the number of spikes above each train. */
  private List<double[]> withoutLengths(List<double[]> lists) {
    boolean counted =
        lists.stream().allMatch(list -> list.length > 0 && list[0] == list.length - 1);
    if (!reading.settings().header().orElse(counted)) {
      return lists;
    }
    reading.note(
        "had the first number under each name left out"
            + (counted ? ", as it counts the others" : "")
            + ". If it is a spike, add --set spikes.header=false.");
    return lists.stream().map(list -> Arrays.stream(list).skip(1).toArray()).toList();
  }

  /** Of lists whose names may state their unit. */
  <T> SpikeTimes ofLists(List<T> lists, Function<T, String> name, Function<T, double[]> values) {
    List<String> names = lists.stream().map(name).toList();
    List<Optional<Unit>> stated = names.stream().map(Headings::unitIn).distinct().toList();
    // One name, such as ch_1s, may end like a unit by chance.
    Optional<Unit> unit = stated.size() == 1 && names.size() > 1 ? stated.get(0) : Optional.empty();
    return ofTrains(names, lists.stream().map(values).toList(), unit);
  }

  SpikeTimes ofVariables(List<Variable> lists, Function<Variable, String> name) {
    return ofLists(lists, name, this::values);
  }

  /** Trains are cells, unless their names or the axes call them repeats. */
  SpikeTimes ofTrains(List<String> names, List<double[]> lists, Optional<Unit> unit) {
    Map<String, String> seen = new HashMap<>();
    Map<String, double[]> byId = new HashMap<>();
    for (int k = 0; k < names.size(); k++) {
      String name = names.get(k);
      if (IdColumn.isNoId(name)) {
        throw reading.refusal("has a train called '" + name + "'. Give it an id, or remove it.");
      }
      String earlier = seen.put(Ids.looseKey(name), name);
      if (earlier != null) {
        throw reading.refusal(
            "has trains called '"
                + earlier
                + "' and '"
                + name
                + "'. Give each a name of its own, or join those of one cell.");
      }
      double[] train = train(lists.get(k));
      SpikeTimes.requireOneTrain(train, reading.settings(), "The train " + name + " in " + source);
      byId.put(Ids.written(name), train);
    }
    notePadding();
    TrainNames.Grid grid = new TrainNames(reading).arranged(byId.keySet());
    return SpikeTimes.of(
        grid.cells(),
        grid.repeats().stream()
            .map(repeat -> repeat.stream().map(byId::get).toArray(double[][]::new))
            .toArray(double[][][]::new),
        unit,
        grid.repeats().size() == 1 ? Repeats.ON_ONE_CLOCK : Repeats.LISTED);
  }

  static boolean rises(Reading reading, Variable list) {
    return SpikeTimes.stepBack(withoutPadding(new TimeLists(reading).values(list))).isEmpty();
  }

  /** Empty cells after a list need no note, but those within it do. */
  static double[] upToLast(double[] values) {
    int end = values.length;
    while (end > 0 && Double.isNaN(values[end - 1])) {
      end--;
    }
    return Arrays.copyOf(values, end);
  }

  /** Without NaNs, and without the zeros or the -1s that fill a list up to a common length. */
  static double[] withoutPadding(double[] stored) {
    double[] times = Arrays.stream(stored).filter(time -> !Double.isNaN(time)).toArray();
    int end = times.length;
    double filler = end > 0 && times[end - 1] == -1 ? -1 : 0;
    while (end > 0 && times[end - 1] == filler) {
      end--;
    }
    // One such value that keeps the times in order is a spike.
    if (end == times.length - 1 && (end == 0 || times[end - 1] < filler)) {
      end++;
    }
    return Arrays.copyOf(times, end);
  }

  private double[] train(double[] stored) {
    double[] times = withoutPadding(stored);
    if (!Arrays.stream(times).allMatch(Double::isFinite)) {
      throw reading.refusal("holds an infinite spike time. Remove it.");
    }
    padding += stored.length - times.length;
    return times;
  }

  private void notePadding() {
    if (padding > 0) {
      reading.note("has NaNs or trailing zeros or -1s, left out as padding: " + padding + ".");
    }
  }
}
