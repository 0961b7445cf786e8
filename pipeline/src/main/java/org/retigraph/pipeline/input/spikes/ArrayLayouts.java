package org.retigraph.pipeline.input.spikes;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.retigraph.extractors.InputException;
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

  Optional<Layout> find() {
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
          beside(meant.get(), siblings(meant.get()))
              .orElseGet(
                  () ->
                      new TimeLists(reading)
                          .ofOneCell(SpikeTimes.values(array.withGaps(), source))));
    }
    if (axes.length != 2) {
      throw new InputException(
          source
              + " has shape "
              + array.shapeText()
              + ", but spikes.unit says that it holds times. Give a list or a matrix; for counts,"
              + " leave out spikes.unit.");
    }
    // A table has more spikes than columns, whichever way it was saved.
    boolean turned = reading.axes().isEmpty() && array.shape()[axes[0]] < array.shape()[axes[1]];
    return new GridLayouts(reading, ArrayTable.ofMatrix(source, array, turned), false).find();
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
      Optional<Layout> layout = beside(times.get(0), siblings(times.get(0)));
      if (layout.isPresent()) {
        return layout;
      }
    }
    // Each unit may have a group of its own, with its times among other things.
    List<String> groups = times.stream().map(Variable::group).toList();
    if (given.isEmpty() && areSeries(groups)) {
      return Optional.of(
          new TimeLists(reading).ofVariables(times, list -> list.group().replaceFirst(".*/", "")));
    }
    // A group that was named, and holds nothing but lists, need not number them.
    boolean whole =
        reading.source().variable().isPresent()
            && times.isEmpty()
            && lists.equals(variables)
            && lists.stream().map(Variable::group).distinct().count() == 1;
    List<Variable> all = lists.stream().filter(Variable.Numbers.class::isInstance).toList();
    List<Variable> series = all.stream().filter(list -> list.ownName().matches(".*\\d.*")).toList();
    boolean isSeries = areSeries(series.stream().map(Variable::name).toList());
    List<Variable> trains = isSeries || !whole ? series : all;
    if (given.isPresent()
        || trains.isEmpty()
        || !(isSeries || whole)
        || !(reading.times() || rises(trains.get(0)))) {
      return Optional.empty();
    }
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
                  + Silences.some(others)
                  + ".");
    }
    return Optional.of(new TimeLists(reading).ofVariables(trains, Variable::ownName));
  }

  private boolean rises(Variable list) {
    return SpikeTimes.stepBack(
            ArrayFiles.numbers(reading.source(), list).readList(reading.source()))
        .isEmpty();
  }

  /** Whether there are several names, in one group, that are alike up to their first digit. */
  private static boolean areSeries(List<String> names) {
    return names.size() > 1
        && Set.copyOf(names).size() == names.size()
        && names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT).replaceFirst("\\d[^/]*$", "0"))
                .distinct()
                .count()
            == 1;
  }

  /** Times that another list divides among cells: by an id for each, or by the trains' lengths. */
  private Optional<Layout> beside(Variable times, List<Variable> siblings) {
    List<Variable> columns =
        siblings.stream()
            .filter(other -> ArrayTable.length(other) == ArrayTable.length(times))
            .toList();
    ArrayTable table = ArrayTable.ofLists(reading.source(), columns);
    ColumnNames given = reading.columns().or(Role.TIME, times.ownName());
    Headings headings = new Headings(reading.source(), table.header(), given);
    OptionalInt cell = headings.column(Role.CELL);
    for (int column = 0;
        cell.isEmpty() && given.of(Role.CELL).isEmpty() && column < columns.size();
        column++) {
      if (VAGUE_IDS.matcher(Headings.letters(table.header().get(column))).matches()
          && !given.columns().containsValue(table.header().get(column))
          && (columns.get(column) instanceof Variable.Text
              || GridLayouts.areIds(TimeLists.column(table, column)))) {
        cell = OptionalInt.of(column);
      }
    }
    if (cell.isPresent()
        && given.of(Role.CELL).isEmpty()
        && reading.source().variable().filter(name -> name.endsWith(times.ownName())).isPresent()) {
      reading
          .log()
          .note(
              reading.source()
                  + " was divided among cells by "
                  + table.header().get(cell.getAsInt())
                  + ", which lies beside it. If it is one cell, add --set"
                  + " spikes.columns=cell:none.");
    }
    if (cell.isPresent() || headings.column(Role.REPEAT).isPresent()) {
      return reading.table(
          table,
          given.or(Role.CELL, cell.isPresent() ? table.header().get(cell.getAsInt()) : "none"));
    }
    Optional<Layout> trains = EndToEnd.find(reading, times, siblings).map(Layout.class::cast);
    if (trains.isEmpty() && reading.source().variable().isPresent()) {
      new GridLayouts(reading, table, true).noteUnusedIds(times.ownName());
    }
    return trains;
  }
}
