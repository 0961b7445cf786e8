package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
  /** In order of preference. */
  private static final List<String> CELL =
      List.of(
          "cell",
          "neuron",
          "cluster",
          "unit",
          "clusterclass",
          "clu",
          "node",
          "gid",
          "sender",
          "spiketemplate");

  /** Words for a cell that may also mean a computer or a device. */
  private static final Pattern VAGUE = Pattern.compile("(node|gid|sender).*");

  private static final List<String> SITE =
      List.of("channel", "chan", "ch", "electrode", "tetrode", "shank", "probe", "population");
  private static final List<String> REPEAT =
      List.of("repeat", "trial", "repetition", "rep", "sweep", "presentation");
  private static final Pattern ONE_REPEAT =
      Pattern.compile("(?i)[ _.#-]*(?<!\\p{L})(?:" + String.join("|", REPEAT) + ")[ _.#-]*(\\d+)");
  private static final List<String> STIMULUS = List.of("stimulus", "stim", "condition", "movie");
  private static final String NUMBER = "(s|ids?|index|indexes|indices|idxs?|no|nr|num|number)";
  private static final String NAME = "names?";

  private static final String SECONDS = "s|secs?|seconds";
  private static final String MILLISECONDS = "ms|msecs?|milliseconds";
  private static final String MICROSECONDS = "[u\u00b5\u03bc](?:s|secs?)|microseconds";
  private static final String SAMPLES = "samples?(?:[ _]?index)?";
  static final String ANY_UNIT = String.join("|", SECONDS, MILLISECONDS, MICROSECONDS, SAMPLES);
  private static final Pattern TIME =
      Pattern.compile("(spikes?)?(t|ts|times?|timestamps?)(in)?(" + ANY_UNIT + ")?|" + SAMPLES);

  /** What is measured of each spike, however often its values recur. */
  private static final Pattern MEASURE =
      Pattern.compile(
          "(spikes?)?(amps?|.*amplitude.*|.*volt.*|[mu\u00b5\u03bc]v|peak.*|trough.*|width.*|height.*|energy|snr|depths?|pca?\\d*|templates?(id)?)");

  /** A device's own count, which gives way to any other column of times. */
  private static final Pattern RAW_TIME =
      Pattern.compile("ts|samples?(index)?|.*(" + MICROSECONDS + ")");

  private static final Map<Unit, String> UNITS =
      Map.of(Unit.S, SECONDS, Unit.MS, MILLISECONDS, Unit.US, MICROSECONDS, Unit.SAMPLES, SAMPLES);

  /** The column that has a role, if one has. */
  OptionalInt column(Role role) {
    if (given.of(role).isPresent()) {
      return named(given.of(role).get());
    }
    return switch (role) {
      // A channel is a cell only where nothing was sorted.
      case CELL -> like(CELL).isPresent() ? like(CELL) : like(List.of("channel"));
      case TIME -> time();
      case REPEAT -> like(REPEAT);
      case STIMULUS -> like(STIMULUS);
      case CHANNEL -> OptionalInt.empty();
    };
  }

  /** The columns that say where a cell was recorded. */
  List<Integer> sites() {
    int cell = column(Role.CELL).orElse(-1);
    return IntStream.concat(
            column(Role.CHANNEL).stream(),
            SITE.stream().flatMapToInt(name -> like(List.of(name)).stream()))
        .filter(column -> column != cell)
        .boxed()
        .toList();
  }

  /** The column that is called by the first of some words, perhaps with an ending such as "id". */
  OptionalInt like(List<String> words) {
    return allLike(words).limit(1).flatMap(column -> named(names.get(column)).stream()).findFirst();
  }

  /** The best first. Names come last, since several cells or repeats may share one. */
  private IntStream allLike(List<String> words) {
    return Stream.concat(
            words.stream().flatMap(word -> Stream.of(word, word + NUMBER)),
            words.stream().map(word -> word + NAME))
        .map(word -> "(spikes?)?" + word)
        .flatMapToInt(pattern -> Arrays.stream(free(name -> letters(name).matches(pattern))));
  }

  /** The role that a column's name claims, whether or not another column has it. */
  Optional<Role> claimOf(int column) {
    return Stream.of(
            Map.entry(Role.CELL, CELL),
            Map.entry(Role.CHANNEL, SITE),
            Map.entry(Role.REPEAT, REPEAT),
            // SpikeInterface starts its clock anew in each, but a segment need not be a repeat.
            Map.entry(Role.REPEAT, List.of("segment")),
            Map.entry(Role.STIMULUS, STIMULUS))
        .filter(words -> allLike(words.getValue()).anyMatch(found -> found == column))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  boolean isMeasure(int column) {
    return MEASURE.matcher(letters(names.get(column))).matches();
  }

  boolean isVague(int column) {
    return VAGUE.matcher(letters(names.get(column))).matches();
  }

  /** Whether a text is nothing but a unit of time. */
  static boolean isUnit(String text) {
    return UNITS.values().stream().anyMatch(text::matches);
  }

  /** Whether a column counts spikes, so that a row is a bin and not a spike. */
  boolean hasCounts() {
    return free(name -> letters(name).matches("(spike)?counts?|n?spikes?")).length > 0;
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

  /** The part of a train's name that numbers its repeat, as in {@code cell3_trial2}. */
  static Optional<MatchResult> repeatIn(String name) {
    return ONE_REPEAT.matcher(name).results().findFirst();
  }

  /** How a setting calls a column. */
  String reference(int column) {
    return names.get(column).matches("[^,]+") ? names.get(column) : Integer.toString(column + 1);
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
