package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.io.Source;

/** A table's column of times, and the unit that its name states, as in {@code time (ms)}. */
record TimeColumn(int index, Optional<Unit> unit) {
  private static final Pattern NAME =
      Pattern.compile(
          "(spike)?(t|times?|timestamps?)(in)?(s|secs?|seconds|ms|msec|milliseconds|samples?)?|samples?");
  private static final Pattern UNIT =
      Pattern.compile(
          "(?:.*[^\\p{L}]|)(?:(s|secs?|seconds)|(ms|msec|milliseconds)|samples?)[)\\]]?");

  /** Empty if no column is named like one of times. */
  static Optional<TimeColumn> find(TextTable table, Source source) {
    List<String> header = table.header();
    int[] found =
        source
            .variable()
            .map(name -> table.column(name).stream())
            .orElseGet(
                () ->
                    IntStream.range(0, header.size())
                        .filter(column -> NAME.matcher(letters(header.get(column))).matches()))
            .toArray();
    if (found.length > 1) {
      throw new InputException(
          source
              + " has several columns of times. Name one, as in "
              + source
              + ":"
              + header.get(found[0])
              + ".");
    }
    return Arrays.stream(found)
        .mapToObj(column -> new TimeColumn(column, unitIn(header.get(column))))
        .findFirst();
  }

  /** A name without its case, spaces and punctuation. */
  static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
  }

  static Optional<Unit> unitIn(String name) {
    Matcher unit =
        UNIT.matcher(name.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT));
    return unit.matches()
        ? Optional.of(
            unit.group(1) != null ? Unit.S : unit.group(2) != null ? Unit.MS : Unit.SAMPLES)
        : Optional.empty();
  }
}
