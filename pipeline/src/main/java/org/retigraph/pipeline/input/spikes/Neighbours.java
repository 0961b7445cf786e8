package org.retigraph.pipeline.input.spikes;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.util.io.Source;

/**
 * A list of spike times, and the arrays beside it: in its group or, for a {@code .npy} file, in its
 * folder.
 *
 * @param all with the list itself
 */
record Neighbours(Reading reading, Variable times, List<Variable> all) {
  /** Beside times, arrays of these names hold cells' ids if their values look like ids. */
  private static final Pattern VAGUE_IDS = Pattern.compile("i|idx|index|indices|ids?|labels?");

  /** A list of these names has each cell's id once. */
  private static final String CELLS = "(unit|cell|neuron|cluster)?(names?|ids?)|units|cells|keys";

  static Neighbours of(Reading reading, Variable list) {
    Path file = reading.source().file();
    Format format = Format.of(file).orElseThrow();
    if (format == Format.NPY && list.name().isEmpty()) {
      return ofFile(reading, file);
    }
    if (list.name().isEmpty() || list.name().endsWith("}") || format.hasRows()) {
      return new Neighbours(reading, list, List.of(list));
    }
    List<Variable> within = ArrayFiles.variables(new Source(file, Optional.of(list.group())));
    return new Neighbours(
        reading,
        list,
        within.stream().filter(other -> other.group().equals(list.group())).toList());
  }

  /** Files with other numbers in their names belong to other units or recordings. */
  private static Neighbours ofFile(Reading reading, Path file) {
    String stem = Source.of(file).stem();
    String prefix = stem.replaceFirst("[^._-]*$", "");
    Function<Path, String> name =
        other -> Source.of(other).stem().replaceFirst("^" + Pattern.quote(prefix) + "(?=.)", "");
    Pattern alike = Pattern.compile(stem.replaceAll("\\D+", "\\\\D+") + "\\D*npy");
    Variable times = ArrayTable.inFile(file, name.apply(file), reading.log());
    Stream<Variable> others =
        NumberedFiles.list(file.toAbsolutePath().resolveSibling("."), alike).stream()
            .filter(other -> !Objects.equals(other.getFileName(), file.getFileName()))
            .map(other -> ArrayTable.inFile(other, name.apply(other), reading.log()));
    return new Neighbours(reading, times, Stream.concat(Stream.of(times), others).toList());
  }

  /** A folder with a file for each column, such as ALF's spikes.times and spikes.clusters. */
  static Optional<Layout> inFolder(Reading reading) {
    List<Path> times =
        NumberedFiles.list(reading.source().file(), Pattern.compile(".*\\.npy")).stream()
            .filter(file -> Headings.isTime(Source.of(file).stem()))
            .toList();
    return times.size() == 1 && reading.settings().lists().isEmpty()
        ? ofFile(reading, times.get(0)).divided(false)
        : Optional.empty();
  }

  /** The lists that have a value for each spike. */
  private ArrayTable table() {
    return ArrayTable.ofLists(
        reading.source(),
        all.stream()
            .filter(other -> ArrayTable.length(other) == ArrayTable.length(times))
            .toList());
  }

  /**
   * The times as another list divides them: by an id for each, or by the trains' lengths.
   *
   * @param alone whether the source stands for the times alone, and not for what holds them
   */
  Optional<Layout> divided(boolean alone) {
    ArrayTable table = table();
    ColumnNames given = reading.columns().or(Role.TIME, times.ownName());
    Headings headings = reading.headings(table.header(), given);
    Optional<String> cell =
        IntStream.concat(
                headings.column(Role.CELL).stream(),
                table.columns().filter(column -> isVagueId(table, column, given)))
            .mapToObj(table.header()::get)
            .findFirst();
    Optional<String> repeat =
        headings.column(Role.REPEAT).stream().mapToObj(table.header()::get).findFirst();
    // Times that count from each repeat's start step back.
    if (cell.isEmpty()
        && repeat.isPresent()
        && given.of(Role.REPEAT).isEmpty()
        && TimeLists.rises(reading, times)) {
      reading.note(
          "rises throughout, and was read as one repeat. If "
              + repeat.get()
              + " numbers its repeats, add "
              + Reading.option("columns", reading.columns().or(Role.REPEAT, repeat.get()))
              + ".");
      repeat = Optional.empty();
    }
    if (cell.isEmpty() && repeat.isEmpty() && (alone || given.of(Role.CELL).isEmpty())) {
      return given.of(Role.CELL).isPresent()
          ? Optional.empty()
          : EndToEnd.find(this).map(Layout.class::cast);
    }
    if (alone && !reading.columns().describesSpikes()) {
      reading.note(
          "was divided by "
              + String.join(" and ", Stream.of(cell, repeat).flatMap(Optional::stream).toList())
              + ", beside it. To read one train, add --set spikes.columns=cell:none,repeat:none.");
    }
    return SpikeTable.of(reading, table, given.or(Role.CELL, cell.orElse("none")))
        .map(
            spikes ->
                spikes.then(
                    read -> completed(cell.map(name -> withSilent(read, name)).orElse(read))));
  }

  private static boolean isVagueId(ArrayTable table, int column, ColumnNames given) {
    String name = table.header().get(column);
    return given.of(Role.CELL).isEmpty()
        && VAGUE_IDS.matcher(Headings.letters(name)).matches()
        && given.columns().values().stream().noneMatch(taken -> taken.contains(name))
        && (table.holdsText(column) || GridLayouts.areIds(table.numbers(column)));
  }

  /** The times as they stand, if nothing beside them may tell cells apart. */
  SpikeTimes oneCell(NumericArray array) {
    if (all.size() > 1) {
      ColumnNames given = reading.columns().or(Role.TIME, times.ownName());
      SpikeColumns.besideOneCell(reading, table(), given.or(Role.REPEAT, "none"));
    }
    return completed(
        new TimeLists(reading).ofOneCell(SpikeTimes.values(array.withGaps(), reading.source())));
  }

  /** The first list of some name and length, as ids are written. */
  private Optional<List<String>> named(String pattern, IntPredicate length) {
    return all.stream()
        .filter(other -> Headings.letters(other.ownName()).matches(pattern))
        .filter(other -> ArrayTable.length(other) > 0 && length.test(ArrayTable.length(other)))
        .findFirst()
        .map(other -> ArrayTable.texts(reading.source(), other));
  }

  /** The ids of all the cells, silent ones too, if a list of some length has them. */
  Optional<List<String>> cells(IntPredicate length) {
    return named(CELLS, length);
  }

  /** A column such as unit_index points into the list of cells; any other holds their ids. */
  private SpikeTimes withSilent(SpikeTimes read, String column) {
    List<String> ids =
        cells(length -> length != ArrayTable.length(times))
            .filter(list -> Set.copyOf(list).size() == list.size())
            .orElse(List.of());
    List<String> places = SpikeTimes.positions(ids.size());
    if (Headings.letters(column).matches(".+(index|indexes|indices|idxs?)")
        && places.containsAll(read.cells())) {
      return read.renamed(places, ids);
    }
    return ids.containsAll(read.cells()) ? read.renamed(Ids.sorted(ids), Ids.sorted(ids)) : read;
  }

  /** With SpikeInterface's sample rate, and pynapple's seconds and time support. */
  private SpikeTimes completed(SpikeTimes read) {
    boolean pynapple =
        named("type", length -> length == 1)
            .filter(type -> type.get(0).matches("Ts(Group)?"))
            .isPresent();
    if (pynapple && Pynapple.hasMetadata(reading.source().file())) {
      reading.leftOut("pickled", List.of(Pynapple.METADATA));
      reading.note(
          "has pickled metadata, which was not read. If it labels units as noise, leave them out"
              + " in pynapple.");
    }
    return read.stating(
        Optional.of(Unit.S).filter(unit -> pynapple),
        Arrays.stream(numbers("samplingfrequency")).filter(hertz -> hertz > 0).boxed().findFirst(),
        pynapple ? Pynapple.outside(numbers("start"), numbers("end"), read) : Gaps.NONE);
  }

  private double[] numbers(String name) {
    return all.stream()
        .filter(
            other ->
                other instanceof Variable.Numbers && Headings.letters(other.ownName()).equals(name))
        .findFirst()
        .map(other -> ArrayFiles.numbers(reading.source(), other).readAll(reading.source()))
        .orElse(new double[0]);
  }
}
