package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.settings.Names;

/**
 * What the names of columns, arrays or files say: which are trains, and of what cell and repeat.
 */
record TrainNames(Reading reading) {
  /**
   * Where each train belongs.
   *
   * @param repeats for each repeat, the name of each cell's train
   */
  record Grid(List<String> cells, List<List<String>> repeats) {}

  static boolean isNumbered(String name) {
    return name.matches(".*\\d.*");
  }

  /** Whether there are several names, and all are numbered in one way. */
  static boolean areSeries(List<String> names) {
    return names.size() > 1
        && names.stream().allMatch(TrainNames::isNumbered)
        && names.stream().map(TrainNames::series).distinct().count() == 1;
  }

  /**
   * What the names of a series share: the words before their last number. A single letter before a
   * number is part of it, as in the electrode B12. Names without a number share the empty text.
   */
  private static String series(String name) {
    return isNumbered(name)
        ? name.toLowerCase(Locale.ROOT)
            .replaceFirst("(?<=\\d)[^\\d/]*$", "")
            .replaceAll("(?<=\\p{L})[ _.-]+(?=\\d)", "")
            .replaceAll("((?<!\\p{L})\\p{L})?\\d+(\\p{L}(?!\\p{L}))?", "0")
            .replaceAll("[ _.-]", "")
            .replaceAll("0+", "0")
        : "";
  }

  /** The numbered names that are most alike; none if no two are. */
  static List<String> longestSeries(List<String> names) {
    return names.stream()
        .filter(TrainNames::isNumbered)
        .collect(Collectors.groupingBy(TrainNames::series, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(series -> series.size() > 1)
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of());
  }

  /** The trains among lists that may also hold triggers, events or notes. */
  <T> List<T> chosen(List<T> lists, Function<T, String> name) {
    List<String> names = lists.stream().map(name).toList();
    Optional<Names> given = reading.settings().lists();
    Predicate<String> kept =
        given.map(patterns -> matching(patterns, names)).orElseGet(() -> alike(names));
    List<String> others = names.stream().filter(kept.negate()).toList();
    reading.leftOut("lists", others);
    if (given.isEmpty() && !others.isEmpty()) {
      reading.note(
          "has lists that are not numbered like the others, and were left out: "
              + Listed.some(others)
              + ". If they are cells, add --set 'spikes.lists=*'.");
    }
    return lists.stream().filter(list -> kept.test(name.apply(list))).toList();
  }

  private Predicate<String> matching(Names patterns, List<String> names) {
    for (String pattern : patterns.list()) {
      if (names.stream().noneMatch(fitting(pattern))) {
        throw reading.refusal(
            "has no list called "
                + pattern
                + ", only "
                + Listed.some(names)
                + ". Correct spikes.lists.");
      }
    }
    return fitting(patterns);
  }

  private static Predicate<String> fitting(Names patterns) {
    List<Predicate<String>> each = patterns.list().stream().map(TrainNames::fitting).toList();
    return name -> each.stream().anyMatch(pattern -> pattern.test(name));
  }

  private static Predicate<String> fitting(String pattern) {
    return Pattern.compile(
            Arrays.stream(pattern.split("\\*", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*")),
            Pattern.CASE_INSENSITIVE)
        .asMatchPredicate();
  }

  /** A few lists without a number beside one series are not part of it. Any other mix is open. */
  private Predicate<String> alike(List<String> names) {
    if (names.stream().map(TrainNames::series).distinct().count() <= 1) {
      return name -> true;
    }
    List<String> series = longestSeries(names);
    List<String> others =
        names.stream().filter(Predicate.not(Set.copyOf(series)::contains)).toList();
    if (others.size() < series.size() && others.stream().noneMatch(TrainNames::isNumbered)) {
      return TrainNames::isNumbered;
    }
    Names likely = series.isEmpty() ? Names.parse("*") : pattern(series, others);
    String option = reading.offer("lists", likely);
    throw reading.refusal(
        "has lists that are not named alike, so some may not be cells: "
            + (series.isEmpty() ? "" : Listed.some(series) + "; and ")
            + Listed.some(others)
            + ". Name those that are"
            + (series.isEmpty() ? " with spikes.lists=NAME,NAME" : ", as in " + option)
            + ", or take all with --set 'spikes.lists=*'.");
  }

  /** The shortest way to name a series without the others. */
  private static Names pattern(List<String> series, List<String> others) {
    String first = series.get(0);
    return IntStream.range(1, first.length())
        .filter(
            end ->
                Character.isDigit(first.charAt(end)) && !Character.isDigit(first.charAt(end - 1)))
        .mapToObj(end -> first.substring(0, end) + "*")
        .filter(
            start ->
                series.stream().allMatch(fitting(start))
                    && others.stream().noneMatch(fitting(start)))
        .findFirst()
        .map(start -> new Names(List.of(start)))
        .orElseGet(() -> new Names(series));
  }

  /** Refuses a choice of lists that had no effect. */
  static void requireUsed(Reading reading, Optional<Layout> layout) {
    Optional<Predicate<String>> chosen = reading.settings().lists().map(TrainNames::fitting);
    if (chosen.isPresent()
        && !(layout.orElse(null) instanceof SpikeTimes times
            && (times.times().length > 1 || times.cells().stream().allMatch(chosen.get())))) {
      throw reading.refusal("was not read as a named list for each train. Leave out spikes.lists.");
    }
  }

  /** Sorts trains into cells and repeats, and says what was made of them. */
  Grid arranged(Collection<String> names) {
    List<String> ids = Ids.sorted(names);
    boolean repeats = reading.axisNames().contains("repeat");
    if (repeats && reading.axisNames().contains("cell")) {
      throw reading.refusal(
          "has one list for each cell, or for each repeat. Give --spike-axes only one of the"
              + " two.");
    }
    Grid grid =
        repeats
            ? new Grid(List.of("0"), ids.stream().map(List::of).toList())
            : reading.axes().isEmpty()
                    && ids.stream().allMatch(id -> Headings.repeatIn(id).isPresent())
                ? byRepeat(ids)
                : new Grid(ids, List.of(ids));
    if (reading.axes().isEmpty()) {
      reading.note(
          "was read as "
              + (grid.repeats().size() > 1 ? grid.repeats().size() + " repeats of " : "")
              + "the cells "
              + Listed.some(grid.cells())
              + ".");
    }
    return grid;
  }

  /** Of names that all number a repeat. What is left of each names its cell. */
  private Grid byRepeat(List<String> ids) {
    Map<String, Map<String, String>> trains = new HashMap<>();
    Set<String> cells = new HashSet<>();
    for (String id : ids) {
      MatchResult repeat = Headings.repeatIn(id).orElseThrow();
      String rest =
          (id.substring(0, repeat.start()) + id.substring(repeat.end()))
              .replaceFirst("^[ _.-]+", "");
      String cell = rest.isEmpty() ? "0" : rest;
      cells.add(cell);
      trains.computeIfAbsent(Ids.written(repeat.group(1)), number -> new HashMap<>()).put(cell, id);
    }
    if (trains.values().stream().anyMatch(repeat -> repeat.size() < cells.size())
        || cells.size() * trains.size() != ids.size()) {
      throw reading.refusal(
          "has "
              + ids.size()
              + " lists, whose names give "
              + cells.size()
              + " cells and "
              + trains.size()
              + " repeats. Give one for each cell in each repeat, if only an empty one; if each"
              + " list is a cell of its own, add --spike-axes cell.");
    }
    List<String> sorted = Ids.sorted(cells);
    return new Grid(
        sorted,
        Ids.sorted(trains.keySet()).stream()
            .map(trains::get)
            .map(repeat -> sorted.stream().map(repeat::get).toList())
            .toList());
  }
}
