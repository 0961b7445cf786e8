package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.ColumnNames.Role;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Group;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/**
 * A source of spikes, and what is said about it.
 *
 * @param times whether plain numbers are to be taken for times, and not for counts
 * @param offers gets the readings that may serve in place of this one, for {@link Layouts} to try
 */
record Reading(
    Source source,
    Optional<Names> axes,
    SpikeSettings settings,
    boolean times,
    RunLog log,
    List<Reading> offers) {
  /** The settings that say how a file is read, and not how it is aligned. */
  private static final List<String> KEYS =
      List.of(
          "columns",
          "lists",
          "header",
          "check-order",
          "units-by-channel",
          "stimulus",
          "unit",
          "sample-rate");

  Reading(Source source, Optional<Names> axes, SpikeSettings settings, boolean times, RunLog log) {
    this(source, axes, settings, times, log, new ArrayList<>());
  }

  /** With one more setting, and a log of its own. */
  Reading with(String key, Object value) {
    return new Reading(source, axes, settings.with(key, value), true, new RunLog());
  }

  /** Offers a setting, and gives its option. */
  String offer(String key, Object value) {
    offers.add(with(key, value));
    return option(key, value);
  }

  void offerAxes(String names) {
    offers.add(new Reading(source, Optional.of(Names.parse(names)), settings, true, new RunLog()));
  }

  /** Ready to paste. */
  static String option(String key, Object value) {
    return "--set " + Shell.quoted("spikes." + key + "=" + Values.format(value));
  }

  /** The options that give this reading of the source. */
  List<String> options() {
    Map<String, Object> usual = new Group("", SpikeSettings.DEFAULT).entries();
    Map<String, Object> own = new Group("", settings).entries();
    settings.sampleRate().ifPresent(hertz -> own.put("sample-rate", SpikeTimes.plain(hertz)));
    return Stream.concat(
            axes.stream().map(names -> "--spike-axes " + names),
            KEYS.stream()
                .filter(key -> !Objects.equals(own.get(key), usual.get(key)))
                .map(key -> option(key, Objects.requireNonNull(own.get(key)))))
        .toList();
  }

  /** Notes a sentence about the source, given without its subject. */
  void note(String predicate) {
    log.note(source + " " + predicate);
  }

  /** Names in the opening lines what was left out, if anything was, as in "the lists a, b". */
  void leftOut(String kind, List<String> names) {
    if (!names.isEmpty()) {
      log.leftOut("the " + kind + " " + Listed.some(names));
    }
  }

  /** An error about the source, given without its subject. */
  InputException refusal(String predicate) {
    return new InputException(source + " " + predicate);
  }

  /** The names of the axes in lower case, such as {@code cell,time}; empty if none were given. */
  String axisNames() {
    return axes.map(Names::toString).orElse("").toLowerCase(Locale.ROOT);
  }

  /** Axes without a unit are those of counts. */
  boolean counts() {
    return !times && axes.isPresent();
  }

  ColumnNames columns() {
    return settings.columns().orElse(ColumnNames.UNSAID);
  }

  /** Whether units are numbered anew on each channel. */
  boolean byChannel() {
    return settings.unitsByChannel().orElse(columns().of(Role.CHANNEL).isPresent());
  }

  /** A stimulus or an ignored column that is not among the names may be one of the triggers. */
  Headings headings(List<String> names, ColumnNames given) {
    boolean alone = settings.triggers().or(settings::frameTimes).isEmpty();
    return new Headings(
        source,
        names,
        given.only(
            (role, name) ->
                alone
                    || !role.isShared()
                    || Headings.isAmong(names, name)
                    || name.matches("\\d+")));
  }
}
