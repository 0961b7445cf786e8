package org.retigraph.pipeline.experiment;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.stage.extract.FeatureSettings;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.settings.Group;
import org.retigraph.pipeline.util.settings.Resolver;
import org.retigraph.pipeline.util.settings.Settings;
import org.retigraph.pipeline.util.settings.Values;

/**
 * One item of an experiment's {@code stimuli}. As a key of the experiment, its {@code movie} is
 * {@code stimuli.NAME.movie}; {@code test-movie} is short for {@code stimuli.test.movie}.
 *
 * @param own inputs and their settings, of which only the {@code given} keys count
 */
public record StimulusEntry(String name, Use use, Settings own, Set<String> given) {
  /** The stimulus of {@code --test-movie}. */
  public static final String TEST = "test";

  static final String PREFIX = "stimuli.";
  static final String USE = "use";

  private static final String TEST_PREFIX = TEST + "-";

  /** These may be written without their {@code spikes.}. */
  private static final List<String> TIMING = List.of("triggers", "frame-times", "offset");

  /** No stimulus has these of its own. A crop is in the pixels of the screen that all share. */
  private static final Set<String> OF_ALL =
      Set.of("images", "labels", "classes", "movie.crop", "movie.shrink");

  private static final Settings DEFAULTS =
      new Settings(
          List.of(
              new Group("", Inputs.NONE),
              new Group("movie", MovieSettings.DEFAULT),
              new Group("features", FeatureSettings.DEFAULT),
              new Group("spikes", SpikeSettings.DEFAULT)));

  /** One stimulus's key. */
  record Key(String stimulus, String key) {
    /** Empty if an experiment's key belongs to no stimulus. */
    static Optional<Key> parse(String text) {
      if (text.startsWith(TEST_PREFIX)) {
        return Optional.of(of(TEST, text.substring(TEST_PREFIX.length())));
      }
      if (!text.startsWith(PREFIX)) {
        return Optional.empty();
      }
      // A name may have dots of its own, so the key is found from the end.
      String rest = text.substring(PREFIX.length());
      int dot =
          keys().stream()
              .filter(key -> rest.endsWith("." + key))
              .mapToInt(key -> rest.length() - key.length() - 1)
              .min()
              .orElse(rest.indexOf('.'));
      if (dot < 1) {
        throw new InputException(
            "'" + text + "' names no stimulus and key. Write " + PREFIX + "NAME.KEY.");
      }
      return Optional.of(of(rest.substring(0, dot), rest.substring(dot + 1)));
    }

    private static Key of(String stimulus, String key) {
      if (!keys().contains(key)) {
        throw Spelling.unknown("key of the stimulus '" + stimulus + "':", key, keys());
      }
      return new Key(stimulus, TIMING.contains(key) ? "spikes." + key : key);
    }

    @Override
    public String toString() {
      return PREFIX + stimulus + "." + key;
    }
  }

  public StimulusEntry {
    given = Set.copyOf(given);
  }

  static StimulusEntry named(String name) {
    return new StimulusEntry(name, name.equals(TEST) ? Use.TEST : Use.BOTH, DEFAULTS, Set.of());
  }

  private static List<String> keys() {
    return Stream.of(
            Stream.of(USE),
            TIMING.stream(),
            DEFAULTS.groups().stream().flatMap(group -> group.entries().keySet().stream()))
        .flatMap(Function.identity())
        .filter(key -> !OF_ALL.contains(key))
        .toList();
  }

  StimulusEntry with(String key, String value, Resolver resolver) {
    if (key.equals(USE)) {
      Use chosen =
          Arrays.stream(Use.values())
              .filter(one -> Values.format(one).equalsIgnoreCase(value.strip()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new InputException(
                          "The stimulus '"
                              + name
                              + "' has the use '"
                              + value
                              + "'. Write train, test or both."));
      return new StimulusEntry(name, chosen, own, given);
    }
    Set<String> all = new HashSet<>(given);
    all.add(key);
    try {
      return new StimulusEntry(name, use, own.with(Map.of(key, value), resolver), all);
    } catch (InputException e) {
      throw about(name, e);
    }
  }

  /** Its given keys as text. */
  Map<String, String> texts(Function<Path, String> paths) {
    Map<String, String> texts = new LinkedHashMap<>();
    own.groups().forEach(group -> texts.putAll(group.texts(paths)));
    texts.keySet().retainAll(given);
    return texts;
  }

  /** A refusal, with the stimulus named, and its options called what the user calls them there. */
  public static InputException about(String name, InputException refusal) {
    String message = String.valueOf(refusal.getMessage());
    if (!name.equals(Stimulus.MAIN) && !name.equals(TEST)) {
      message = message.replaceAll("--(\\w+-axes) (?=\\w+,)", "$1: ");
    }
    if (!name.equals(Stimulus.MAIN)) {
      message =
          message.replaceAll(
              "--((movie|spike|feature)-axes|movie|spikes|features|rate|loop)\\b",
              name.equals(TEST) ? "--test-$1" : "$1");
    }
    if (name.equals(TEST)) {
      message =
          message.replaceAll(
              "\\bspikes\\.(triggers|frame-times|offset|stimulus)\\b|\\bmovie\\.range\\b",
              "test-$0");
    }
    return new InputException(heading(name) + message, refusal);
  }

  static String heading(String name) {
    return "In the stimulus '" + name + "': ";
  }
}
