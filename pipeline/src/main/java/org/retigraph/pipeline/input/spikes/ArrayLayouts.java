package org.retigraph.pipeline.input.spikes;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.io.Source;

/** Finds how spike times are laid out in an array, or among the arrays of a container. */
record ArrayLayouts(Reading reading) {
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
      Neighbours neighbours = Neighbours.of(reading, meant.get());
      return neighbours.divided(true).or(() -> Optional.of(neighbours.oneCell(array)));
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
      Optional<Layout> layout = Neighbours.of(reading, times.get(0)).divided(false);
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
        || !(reading.times() || TimeLists.rises(reading, candidates.get(0)))) {
      return Optional.empty();
    }
    List<Variable> trains =
        picked || isSeries
            ? new TrainNames(reading).chosen(candidates, Variable::ownName)
            : candidates;
    List<String> others =
        variables.stream()
            .filter(variable -> !trains.contains(variable))
            .map(Variable::name)
            .toList();
    // The choice among the candidates has named those that it left out.
    reading.leftOut(
        "variables",
        variables.stream().filter(own -> !candidates.contains(own)).map(Variable::name).toList());
    if (!others.isEmpty()) {
      reading.note(
          "has variables that were not read as spikes: "
              + Listed.some(others)
              + ". To choose others, set spikes.lists.");
    }
    return Optional.of(new TimeLists(reading).ofVariables(trains, Variable::ownName));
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
              "seems to hold spike times beside their cells' ids, but the names do not say so. If"
                  + " it does, add "
                  + reading.offer("columns", likely.get())
                  + "; otherwise name one array, as in FILE:NAME.");
        }
      }
    }
  }
}
