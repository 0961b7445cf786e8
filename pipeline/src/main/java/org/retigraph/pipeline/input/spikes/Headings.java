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
  private static final String ANY_UNIT =
      String.join("|", SECONDS, MILLISECONDS, MICROSECONDS, SAMPLES);
  private static final Pattern TIME =
      Pattern.compile("(spikes?)?(t|ts|times?|timestamps?)(in)?(" + ANY_UNIT + ")?|" + SAMPLES);

  private static final String OF = "(trial|stim(ulus)?|frame|pulse|trigger|ttl)?";
  private static final String IN = "(t|times?)?(in)?(" + ANY_UNIT + ")?";

  /** The names of a trial's times, as {@link #letters} gives them. */
  static final String START = OF + "(t|time)?(start|onset|begin|on|trigger|time)s?" + IN;

  static final String STOP = OF + "(t|time)?(stop|offset|end|off)s?" + IN;
  static final String LENGTH = OF + "durations?" + IN;

  /** Words for what is measured of each spike, however often its values recur. */
  private static final String MEASURE =
      "(spike)?(amp|.*amplitude.*|.*volt.*|[mu\u00b5\u03bc]v|peak.*|trough.*|width.*|height.*|energy|snr"
          + "|depth|pca?|quality|confidence|prob|probability|likelihood|score|burst|isi|[xyz]"
          + "|waveform|wf|feature|residual|threshold|slope|rms)s?";

  /** Numbered columns may be a waveform's samples, unless they are the levels of an index. */
  private static final Pattern SAMPLE_NAME =
      Pattern.compile("(?i)(?!index|level|label|id)\\p{L}.*");

  private static final String CONDITION =
      "cond|condition|direction|dir|orientation|ori|angle|contrast|speed|intensity|drug";

  /** Words that suggest a role. They are too loose to give it, or to stop a reading alone. */
  private static final List<Map.Entry<Role, String>> HINTS =
      List.of(
          Map.entry(Role.STIMULUS, "stim.*|movie|image|bar|spot|grating|flash|" + CONDITION),
          Map.entry(Role.CHANNEL, "well|retina|animal|mouse|site"),
          Map.entry(Role.REPEAT, "run|block"));

  private static final String CLOCK = "time|timestamp|start|onset|stop|end|offset|sample|frame";
  private static final String BEHAVIOUR = "running|pupil|eye|head";
  private static final String COUNTER = "(trigger|pulse|row)?" + NUMBER + "?";

  /** What a name suggests that a column says about a trial, if not what it showed. */
  enum Remark {
    NONE,
    /** The time between trials. */
    PAUSE,
    COMMENT,
    /** A time or a number that is higher in each trial. */
    COUNT,
    /** Perhaps a time, or else a condition such as a bar's offset. */
    CLOCK_WORD,
    /** The repeat, block or day, which several trials may share. */
    PERIOD
  }

  /** A device's own count, which gives way to any other column of times. */
  private static final Pattern RAW_TIME =
      Pattern.compile("ts|samples?(index)?|.*(" + MICROSECONDS + ")");

  private static final Map<Unit, String> UNITS =
      Map.of(Unit.S, SECONDS, Unit.MS, MILLISECONDS, Unit.US, MICROSECONDS, Unit.SAMPLES, SAMPLES);

  /** The first column that has a role, if one has. */
  OptionalInt column(Role role) {
    return columns(role).stream().mapToInt(Integer::intValue).findFirst();
  }

  List<Integer> columns(Role role) {
    IntStream found =
        given.of(role).isPresent()
            ? given.all(role).stream().flatMapToInt(name -> named(name).stream())
            : called(role).stream();
    return found.boxed().toList();
  }

  private OptionalInt called(Role role) {
    return switch (role) {
      // A channel is a cell only where nothing was sorted.
      case CELL -> like(CELL).isPresent() ? like(CELL) : like(List.of("channel"));
      case TIME -> time();
      case REPEAT -> like(REPEAT);
      case STIMULUS -> like(STIMULUS);
      case CHANNEL, IGNORE -> OptionalInt.empty();
    };
  }

  /** The columns that say where a cell was recorded. */
  List<Integer> sites() {
    int cell = column(Role.CELL).orElse(-1);
    return IntStream.concat(
            columns(Role.CHANNEL).stream().mapToInt(Integer::intValue),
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
            Map.entry(Role.CELL, List.of("template")),
            Map.entry(Role.CHANNEL, SITE),
            Map.entry(Role.REPEAT, REPEAT),
            // SpikeInterface starts its clock anew in each, but a segment need not be a repeat.
            Map.entry(Role.REPEAT, List.of("segment")),
            Map.entry(Role.STIMULUS, STIMULUS))
        .filter(words -> allLike(words.getValue()).anyMatch(found -> found == column))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** The role that a column's name claims, or that one of its words suggests. */
  Optional<Role> likelyRole(int column) {
    return claimOf(column)
        .or(
            () ->
                HINTS.stream()
                    .filter(
                        hint ->
                            hasWord(column, hint.getValue())
                                && !hasWord(column, CLOCK + "|" + BEHAVIOUR))
                    .map(Map.Entry::getKey)
                    .findFirst());
  }

  /** Whether a name has a word for a repeat, and is not that of its time or of what it showed. */
  boolean suggestsRepeats(int column) {
    return hasWord(column, "[in]?(" + String.join("|", REPEAT) + ")")
        && !hasWord(column, String.join("|", CLOCK, CONDITION, "type|duration"));
  }

  /** Whether a column has a name that pandas gives to a table's index. */
  boolean isIndex(int column) {
    return isCalled(column, "(index|level|unnamed)\\d*|");
  }

  /**
   * Whether a column is named for something that is measured of each spike. Templates are, once
   * they were merged into cells. Beside repeats, a polarity may be the stimulus's.
   *
   * @param series names that are numbered alike, as the samples of a waveform are
   */
  boolean isMeasure(int column, List<String> series) {
    String name = names.get(column);
    return hasWord(column, "(spike)?template(id)?")
        ? column(Role.CELL).isPresent()
        : likelyRole(column).isEmpty()
            && (hasWord(column, MEASURE)
                || (hasWord(column, "(spike)?(polarity|sign)") && column(Role.REPEAT).isEmpty())
                || (series.contains(name) && SAMPLE_NAME.matcher(name).matches()));
  }

  Remark remarkOf(int column) {
    if (hasWord(column, "iti|intertrial.*") || isCalled(column, "intertrial.*")) {
      return Remark.PAUSE;
    }
    if (hasWord(column, "note|comment|remark")) {
      return Remark.COMMENT;
    }
    if (likelyRole(column).equals(Optional.of(Role.REPEAT)) || hasWord(column, "date.*|clock")) {
      return Remark.PERIOD;
    }
    // Samples and frames are counted at a rate that the table does not give.
    if (isCalled(column, String.join("|", COUNTER, START, STOP))
        || isTime(names.get(column))
        || (hasWord(column, "sample|frame")
            && isCalled(column, ".*(sample|frame)" + NUMBER + "?"))) {
      return Remark.COUNT;
    }
    return hasWord(column, CLOCK) ? Remark.CLOCK_WORD : Remark.NONE;
  }

  boolean isCalled(int column, String pattern) {
    return letters(names.get(column)).matches(pattern);
  }

  private boolean hasWord(int column, String pattern) {
    return Arrays.stream(spaced(names.get(column)).split("\\P{L}+"))
        .anyMatch(word -> word.matches("(" + pattern + ")s?"));
  }

  /** In lower case, with a space where a capital began a word. The V of uV begins none. */
  private static String spaced(String name) {
    return name.replaceAll("(?<=[a-z])(?=[A-Z])(?!V\\b)", " ").toLowerCase(Locale.ROOT);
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
            .flatMap(List::stream)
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

  /** Whether a setting's word is one of some names, or says that there is no such column. */
  static boolean isAmong(List<String> names, String name) {
    return name.equalsIgnoreCase("none") || names.stream().anyMatch(name::equalsIgnoreCase);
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
    String words = spaced(name);
    return Arrays.stream(Unit.values())
        .filter(unit -> words.matches("(.*[^\\p{L}])?(" + UNITS.get(unit) + ")[)\\]]?"))
        .findFirst();
  }

  /** A name without its case, spaces and punctuation. */
  static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
  }
}
