package org.retigraph.pipeline.input.spikes;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.util.io.Source;

/** Finds how spike times are laid out in an array, or among the arrays of a container. */
record ArrayLayouts(Reading reading) {
  /** Beside times, arrays of these names hold cells' ids if their values look like ids. */
  private static final Pattern VAGUE_IDS = Pattern.compile("i|idx|index|indices|ids?|labels?");

  /** Longer lists are raw signals, and are not read just to word a refusal. */
  private static final int MOST_SEARCHED = 20_000_000;

  static Optional<? extends Layout> find(Reading reading) {
    return new ArrayLayouts(reading).find();
  }

  private Optional<? extends Layout> find() {
    Source source = reading.source();
    List<Variable> variables = ArrayFiles.variables(source);
    Optional<Variable> meant = ArrayFiles.meant(source, variables);
    if (meant.isEmpty()) {
      return reading.counts() ? Optional.empty() : group(variables);
    }
    if (meant.get() instanceof Variable.Cells cells) {
      return Optional.of(new TimeLists(reading).ofCells(cells));
    }
    if (!reading.times()) {
      return Optional.empty();
    }
    NumericArray array = ArrayFiles.numbers(source, meant.get());
    int[] axes = OrientedArray.longAxes(array);
    if (ArrayTable.length(meant.get()) >= 0) {
      return Optional.of(
          beside(meant.get(), siblings(meant.get()), true)
              .orElseGet(
                  () ->
                      new TimeLists(reading)
                          .ofOneCell(SpikeTimes.values(array.withGaps(), source))));
    }
    if (axes.length != 2) {
      throw reading.refusal(
          "has shape "
              + array.shapeText()
              + ", but spikes.unit says that it holds times. Give a list or a matrix; for counts,"
              + " leave out spikes.unit.");
    }
    // A table has more spikes than columns, whichever way it was saved.
    boolean turned = reading.axes().isEmpty() && array.shape()[axes[0]] < array.shape()[axes[1]];
    return new GridLayouts(reading, ArrayTable.ofMatrix(source, array, turned), false, turned)
        .find();
  }

  private List<Variable> siblings(Variable list) {
    Path file = reading.source().file();
    if (list.name().isEmpty()
        || list.name().endsWith("}")
        || Format.of(file).filter(Format::hasRows).isPresent()) {
      return List.of(list);
    }
    return ArrayFiles.variables(new Source(file, Optional.of(list.group()))).stream()
        .filter(variable -> variable.group().equals(list.group()))
        .toList();
  }

  /** A file or a group that was named whole. */
  private Optional<Layout> group(List<Variable> variables) {
    List<Variable> lists =
        variables.stream().filter(variable -> ArrayTable.length(variable) >= 0).toList();
    Optional<String> given = reading.columns().of(Role.TIME);
    List<Variable> times =
        lists.stream()
            .filter(
                list ->
                    given
                        .map(list.ownName()::equalsIgnoreCase)
                        .orElseGet(
                            () ->
                                Headings.isTime(list.ownName())
                                    || list.ownName().equalsIgnoreCase("spikes")))
            .toList();
    if (times.size() == 1) {
      Optional<Layout> layout = beside(times.get(0), siblings(times.get(0)), false);
      if (layout.isPresent()) {
        return layout;
      }
    }
    // Each unit may have a group of its own, with its times among other things.
    List<String> groups = times.stream().map(Variable::group).toList();
    if (given.isEmpty()
        && Set.copyOf(groups).size() == groups.size()
        && TrainNames.areSeries(groups)) {
      return Optional.of(
          new TimeLists(reading).ofVariables(times, list -> list.group().replaceFirst(".*/", "")));
    }
    if (given.isPresent()) {
      return Optional.empty();
    }
    requireNoIdsBeside(lists);
    return trains(variables, lists, times.isEmpty());
  }

  /**
   * A list for each train.
   *
   * @param untimed whether no list is named as a table's times are
   */
  private Optional<Layout> trains(List<Variable> variables, List<Variable> lists, boolean untimed) {
    // A group that was named, and holds nothing but lists, need not number them.
    boolean whole =
        reading.source().variable().isPresent()
            && untimed
            && lists.equals(variables)
            && lists.stream().map(Variable::group).distinct().count() == 1;
    List<Variable> all = lists.stream().filter(Variable.Numbers.class::isInstance).toList();
    List<Variable> numbered =
        all.stream().filter(list -> TrainNames.isNumbered(list.ownName())).toList();
    List<String> series =
        TrainNames.longestSeries(numbered.stream().map(Variable::ownName).toList());
    boolean isSeries =
        !series.isEmpty()
            && numbered.stream().map(Variable::group).distinct().count() == 1
            && (reading.times() || series.size() == numbered.size());
    boolean picked = reading.settings().lists().isPresent();
    List<Variable> candidates = picked || (whole && !isSeries) ? all : numbered;
    if (candidates.isEmpty()
        || !(isSeries || whole || picked)
        || !(reading.times() || rises(candidates.get(0)))) {
      return Optional.empty();
    }
    List<Variable> trains =
        picked || isSeries
            ? Arrays.stream(
                    new TrainNames(reading)
                        .chosen(candidates.stream().map(Variable::ownName).toList()))
                .mapToObj(candidates::get)
                .toList()
            : candidates;
    List<String> others =
        variables.stream()
            .filter(variable -> !trains.contains(variable))
            .map(Variable::name)
            .toList();
    if (!others.isEmpty()) {
      reading
          .log()
          .note(
              "Variables of "
                  + reading.source()
                  + " that were not read as spikes: "
                  + PaddingCheck.some(others)
                  + ". To choose others, set spikes.lists.");
    }
    return Optional.of(new TimeLists(reading).ofVariables(trains, Variable::ownName));
  }

  private boolean rises(Variable list) {
    return SpikeTimes.stepBack(
            TimeLists.withoutPadding(
                ArrayFiles.numbers(reading.source(), list).readList(reading.source())))
        .isEmpty();
  }

  /** Times beside ids under names that we do not know must not pass for trains, or for one cell. */
  private void requireNoIdsBeside(List<Variable> lists) {
    Map<String, List<Variable>> tables =
        lists.stream()
            .filter(list -> ArrayTable.length(list) > 1 && ArrayTable.length(list) < MOST_SEARCHED)
            .collect(
                Collectors.groupingBy(
                    list -> list.group() + "/" + ArrayTable.length(list),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (List<Variable> columns : tables.values()) {
      if (columns.size() > 1 && reading.times() && reading.settings().lists().isEmpty()) {
        Optional<ColumnNames> likely =
            new GridLayouts(reading, ArrayTable.ofLists(reading.source(), columns), true, false)
                .spikesBesideIds();
        if (likely.isPresent()) {
          throw reading.refusal(
              "seems to hold spike times beside their cells' ids, but the names do not say"
                  + " so. If it does, add "
                  + reading.offer("columns", likely.get())
                  + "; otherwise name one array, as in "
                  + reading.source().file()
                  + ":NAME.");
        }
      }
    }
  }

  /**
   * Times that another list divides among cells: by an id for each, or by the trains' lengths.
   *
   * @param alone whether the source stands for the times alone, and not for what holds them
   */
  private Optional<Layout> beside(Variable times, List<Variable> siblings, boolean alone) {
    List<Variable> columns =
        siblings.stream()
            .filter(other -> ArrayTable.length(other) == ArrayTable.length(times))
            .toList();
    ArrayTable table = ArrayTable.ofLists(reading.source(), columns);
    ColumnNames given = reading.columns().or(Role.TIME, times.ownName());
    Headings headings = reading.headings(table.header(), given);
    OptionalInt cell = headings.column(Role.CELL);
    for (int column = 0;
        cell.isEmpty() && given.of(Role.CELL).isEmpty() && column < columns.size();
        column++) {
      if (VAGUE_IDS.matcher(Headings.letters(table.header().get(column))).matches()
          && !given.columns().containsValue(table.header().get(column))
          && (columns.get(column) instanceof Variable.Text
              || GridLayouts.areIds(table.numbers(column)))) {
        cell = OptionalInt.of(column);
      }
    }
    if (cell.isPresent() && given.of(Role.CELL).isEmpty() && alone) {
      reading.note(
          "was divided among cells by "
              + table.header().get(cell.getAsInt())
              + ", which lies beside it. If it is one cell, add --set"
              + " spikes.columns=cell:none.");
    }
    OptionalInt repeat = headings.column(Role.REPEAT);
    if (repeat.isPresent() && given.of(Role.REPEAT).isEmpty()) {
      String name = table.header().get(repeat.getAsInt());
      // Times that count from each repeat's start step back.
      if (cell.isEmpty() && rises(times)) {
        repeat = OptionalInt.empty();
        reading.note(
            "rises throughout, and was read as one repeat. If "
                + name
                + " numbers its repeats, add "
                + Reading.option("columns", reading.columns().or(Role.REPEAT, name))
                + ".");
      } else if (alone) {
        reading.note(
            "was divided among repeats by "
                + name
                + ", which lies beside it. If it is one repeat, add "
                + Reading.option("columns", reading.columns().or(Role.REPEAT, "none"))
                + ".");
      }
    }
    if (cell.isPresent() || repeat.isPresent()) {
      return SpikeTable.of(
              reading,
              table,
              given.or(Role.CELL, cell.isPresent() ? table.header().get(cell.getAsInt()) : "none"))
          .map(Layout.class::cast);
    }
    if (given.of(Role.CELL).isPresent()) {
      return alone
          ? Optional.empty()
          : SpikeTable.of(reading, table, given).map(Layout.class::cast);
    }
    Optional<Layout> trains = EndToEnd.find(reading, times, siblings).map(Layout.class::cast);
    if (trains.isEmpty() && alone && columns.size() > 1) {
      new GridLayouts(reading, table, true, false).noteUnusedIds(times.ownName());
    }
    return trains;
  }
}
