package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.util.io.Source;

/** Trains that lie end to end in one list, beside another of their lengths, ends or starts. */
final class EndToEnd {
  /** Beside times that rise throughout, only a list of such a name is worth a note. */
  private static final Pattern TELLING =
      Pattern.compile(".*(count|len|nspikes|index|indptr|offset|ends).*");

  private EndToEnd() {}

  /**
   * Empty unless the siblings give just one division, under which every train rises. Times that
   * rise throughout are one train, unless the axes say otherwise.
   */
  static Optional<SpikeTimes> find(Neighbours neighbours) {
    Reading reading = neighbours.reading();
    Variable list = neighbours.times();
    Source source = reading.source();
    int total = ArrayTable.length(list);
    List<Variable> shorter =
        neighbours.all().stream()
            .filter(
                other ->
                    other instanceof Variable.Numbers
                        && ArrayTable.length(other) > 1
                        && ArrayTable.length(other) < total)
            .toList();
    if (shorter.isEmpty()) {
      return Optional.empty();
    }
    double[] times = SpikeTimes.values(ArrayFiles.numbers(source, list), source);
    boolean several =
        reading.axisNames().matches("(cell|repeat).*")
            || SpikeTimes.stepBack(TimeLists.withoutPadding(times)).isPresent();
    Map<List<Integer>, Variable> dividers = new HashMap<>();
    double[][] trains = {};
    for (Variable other : shorter) {
      if (several || TELLING.matcher(Headings.letters(other.ownName())).matches()) {
        for (double[] ends : endsBy(ArrayFiles.numbers(source, other).readList(source), total)) {
          Optional<double[][]> cut = SpikeTimes.cut(times, ends).filter(EndToEnd::allRise);
          if (cut.isPresent()) {
            trains = cut.get();
            dividers.put(Arrays.stream(trains).map(train -> train.length).toList(), other);
          }
        }
      }
    }
    if (dividers.size() != 1) {
      return Optional.empty();
    }
    String divider = dividers.values().iterator().next().ownName();
    if (!several) {
      reading.note(
          "rises throughout, and was not cut by "
              + divider
              + ". If that divides it among cells, add --spike-axes cell.");
      return Optional.empty();
    }
    boolean repeats = reading.axisNames().startsWith("repeat");
    reading.note(
        "was cut into "
            + trains.length
            + (repeats ? " repeats" : " cells")
            + " by "
            + divider
            + (repeats
                ? "."
                : ". If they are one cell's repeats, add --spike-axes repeat; if they are one"
                    + " train, --set spikes.columns=cell:none."));
    List<String> places = SpikeTimes.positions(trains.length);
    List<String> names = neighbours.cells(length -> length == places.size()).orElse(places);
    return Optional.of(new TimeLists(reading).ofTrains(names, List.of(trains), Optional.empty()));
  }

  private static boolean allRise(double[][] trains) {
    return Arrays.stream(trains).allMatch(train -> SpikeTimes.stepBack(train).isEmpty());
  }

  /** Where the trains end if the numbers are their lengths, and if they are places from 0. */
  private static List<double[]> endsBy(double[] numbers, int total) {
    double[] sums = numbers.clone();
    Arrays.parallelPrefix(sums, Double::sum);
    DoubleStream places = Arrays.stream(numbers).skip(numbers[0] == 0 ? 1 : 0);
    boolean starts = numbers[0] == 0 && numbers[numbers.length - 1] < total;
    return List.of(
        sums, (starts ? DoubleStream.concat(places, DoubleStream.of(total)) : places).toArray());
  }
}
