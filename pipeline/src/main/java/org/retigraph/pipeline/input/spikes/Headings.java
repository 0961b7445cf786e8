package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.io.Source;

/**
 * What the names of a table's columns, or of arrays that lie side by side, say that they hold.
 *
 * @param given overrides what the names say
 */
record Headings(Source source, List<String> names, ColumnNames given) {
  /** In order of preference. A channel is a cell only where nothing was sorted. */
  private static final List<String> CELL =
      List.of(
          "cell",
          "neuron",
          "cluster",
          "unit",
          "spikecluster",
          "spikeunit",
          "clusterclass",
          "clu",
          "node",
          "gid",
          "sender",
          "spiketemplate",
          "channel");

  private static final List<String> SITE =
      List.of("channel", "chan", "ch", "electrode", "tetrode", "shank", "probe", "population");
  private static final List<String> REPEAT =
      List.of("repeat", "trial", "repetition", "rep", "sweep", "presentation");
  private static final List<String> STIMULUS = List.of("stimulus", "stim", "condition", "movie");
  private static final String SUFFIX = "(s|ids?|index|indexes|idx|no|nr|num|number|names?)?";

  private static final String SECONDS = "s|secs?|seconds";
  private static final String MILLISECONDS = "ms|msecs?|milliseconds";
  private static final String MICROSECONDS = "[u\u00b5\u03bc](?:s|secs?)|microseconds";
  private static final String SAMPLES = "samples?(?:[ _]?index)?";
  private static final Pattern TIME =
      Pattern.compile(
          "(spike)?(t|ts|times?|timestamps?)(in)?("
              + String.join("|", SECONDS, MILLISECONDS, MICROSECONDS, SAMPLES)
              + ")?|"
              + SAMPLES);

  /** A device's own count, which gives way to any other column of times. */
  private static final Pattern RAW_TIME =
      Pattern.compile("ts|samples?index|.*(" + MICROSECONDS + ")");

  private static final Map<Unit, String> UNITS =
      Map.of(Unit.S, SECONDS, Unit.MS, MILLISECONDS, Unit.US, MICROSECONDS, Unit.SAMPLES, SAMPLES);

  /** The column that has a role, if one has. */
  OptionalInt column(Role role) {
    if (given.of(role).isPresent()) {
      return named(given.of(role).get());
    }
    return switch (role) {
      case CELL -> like(CELL);
      case TIME -> time();
      case REPEAT -> like(REPEAT);
      case STIMULUS -> like(STIMULUS);
    };
  }

  /** The columns that say where a cell was recorded. */
  List<Integer> sites() {
    int cell = column(Role.CELL).orElse(-1);
    return SITE.stream()
        .flatMapToInt(name -> like(List.of(name)).stream())
        .filter(column -> column != cell)
        .boxed()
        .toList();
  }

  /** The column that is called by the first of some words, perhaps with an ending such as "id". */
  OptionalInt like(List<String> words) {
    for (String word : words) {
      int[] found = free(name -> letters(name).matches(word + SUFFIX));
      if (found.length > 0) {
        return named(names.get(found[0]));
      }
    }
    return OptionalInt.empty();
  }

  private OptionalInt time() {
    int[] plain = free(name -> isTime(name) && !RAW_TIME.matcher(letters(name)).matches());
    int[] found = plain.length > 0 ? plain : free(Headings::isTime);
    if (found.length > 1) {
      throw new InputException(
          source
              + " has several columns of times. Name one, as in "
              + Shell.quoted(
                  source + (source.variable().isEmpty() ? ":" : "/") + names.get(found[0]))
              + ".");
    }
    return Arrays.stream(found).findFirst();
  }

  /** The columns whose names fit, but for those that were given a role. */
  private int[] free(Predicate<String> fits) {
    List<Integer> taken =
        given.columns().values().stream()
            .flatMapToInt(name -> named(name).stream())
            .boxed()
            .toList();
    return IntStream.range(0, names.size())
        .filter(column -> fits.test(names.get(column)) && !taken.contains(column))
        .toArray();
  }

  private OptionalInt named(String name) {
    int[] found =
        IntStream.range(0, names.size()).filter(c -> names.get(c).equalsIgnoreCase(name)).toArray();
    if (found.length > 1) {
      throw new InputException(source + " has two columns named " + name + ". Rename one.");
    }
    if (found.length == 1 || name.equalsIgnoreCase("none")) {
      return Arrays.stream(found).findFirst();
    }
    if (name.matches("[1-9]\\d{0,5}") && Integer.parseInt(name) <= names.size()) {
      return OptionalInt.of(Integer.parseInt(name) - 1);
    }
    throw Spelling.unknown("column in " + source.file() + ":", name, names);
  }

  static boolean isTime(String name) {
    return TIME.matcher(letters(name)).matches();
  }

  /** Whether a name is that of one repeat, such as {@code trial 3}. */
  static boolean isOneRepeat(String name) {
    return REPEAT.stream().anyMatch(word -> letters(name).matches(word + "\\d+"));
  }

  /** The unit that a name states, as in {@code time (ms)}. */
  static Optional<Unit> unitIn(String name) {
    String words = name.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
    return Arrays.stream(Unit.values())
        .filter(unit -> words.matches("(.*[^\\p{L}])?(" + UNITS.get(unit) + ")[)\\]]?"))
        .findFirst();
  }

  /** A name without its case, spaces and punctuation. */
  static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
  }
}
