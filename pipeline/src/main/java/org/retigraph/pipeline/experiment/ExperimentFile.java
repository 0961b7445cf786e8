package org.retigraph.pipeline.experiment;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.io.Json;
import org.retigraph.pipeline.util.settings.Group;
import org.retigraph.pipeline.util.settings.Values;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLWriteFeature;

/**
 * An experiment as YAML; format version 1. Options stand at the top, settings under {@code set},
 * further stimuli under {@code stimuli}, and a sweep's lists of values under {@code vary}.
 *
 * @param folder what its relative paths start from
 */
public record ExperimentFile(
    Map<String, String> values, Map<String, List<String>> vary, Path folder) {
  private static final int VERSION = 1;
  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(YAMLWriteFeature.WRITE_DOC_START_MARKER)
          .disable(YAMLWriteFeature.SPLIT_LINES)
          .build();

  public static ExperimentFile read(Path file) {
    InputException.requireFile(file);
    JsonNode root = parse(file);
    Map<String, String> values = new LinkedHashMap<>();
    Map<String, List<String>> vary = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : root.properties()) {
      JsonNode node = entry.getValue();
      switch (entry.getKey()) {
        case "version" -> {
          if (node.asInt(0) > VERSION) {
            throw Json.tooNew(file, node.asInt(), VERSION);
          }
        }
        case "set" ->
            mapping(node, "set", file)
                .forEach(setting -> flatten(setting.getKey(), setting.getValue(), values, file));
        case "stimuli" -> readStimuli(node, values, file);
        case "vary" ->
            mapping(node, "vary", file)
                .forEach(
                    key ->
                        vary.put(
                            key.getKey(),
                            (key.getValue().isArray()
                                    ? key.getValue().valueStream()
                                    : Stream.of(key.getValue()))
                                .map(ExperimentFile::text)
                                .toList()));
        default -> flatten(entry.getKey(), node, values, file);
      }
    }
    return new ExperimentFile(values, vary, file.toAbsolutePath().resolveSibling(""));
  }

  /** Each item's keys become the experiment's {@code stimuli.NAME.KEY}. */
  private static void readStimuli(JsonNode list, Map<String, String> values, Path file) {
    if (!list.isArray()
        || !list.valueStream()
            .allMatch(item -> item.isObject() && !item.path("name").asString("").isBlank())) {
      throw new InputException(
          "In "
              + file
              + ", 'stimuli' must be followed by a list, in which each item has a line '- name:"
              + " NAME'.");
    }
    Set<String> names = new HashSet<>();
    for (JsonNode item : list) {
      String name = item.path("name").asString().strip();
      if (!names.add(name)) {
        throw new InputException(file + " has two stimuli called '" + name + "'. Rename one.");
      }
      String prefix = StimulusEntry.PREFIX + name + ".";
      for (Map.Entry<String, JsonNode> entry : item.properties()) {
        switch (entry.getKey()) {
          case "name" -> {}
          case "set" ->
              mapping(entry.getValue(), "set", file)
                  .forEach(
                      setting ->
                          flatten(prefix + setting.getKey(), setting.getValue(), values, file));
          default -> flatten(prefix + entry.getKey(), entry.getValue(), values, file);
        }
      }
      values.putIfAbsent(
          prefix + StimulusEntry.USE, Values.format(StimulusEntry.named(name).use()));
    }
  }

  private static JsonNode parse(Path file) {
    try {
      JsonNode root = YAML.readTree(file);
      if (!root.isObject()) {
        throw new InputException(
            file + " is not an experiment file. Write one 'key: value' on each line.");
      }
      return root;
    } catch (JacksonException e) {
      String line = e.getLocation() == null ? "" : " near line " + e.getLocation().getLineNr();
      throw new InputException(
          file
              + " is not valid YAML"
              + line
              + " ("
              + e.getOriginalMessage().lines().findFirst().orElse("")
              + "). Correct it, and save it as UTF-8.",
          e);
    }
  }

  private static Set<Map.Entry<String, JsonNode>> mapping(JsonNode node, String key, Path file) {
    if (!node.isObject() && !text(node).equals(Values.AUTO)) {
      throw new InputException(
          "In " + file + ", '" + key + "' must be followed by indented 'key: value' lines.");
    }
    return node.properties();
  }

  private static void flatten(String key, JsonNode node, Map<String, String> values, Path file) {
    if (node.isObject()) {
      node.properties()
          .forEach(inner -> flatten(key + "." + inner.getKey(), inner.getValue(), values, file));
    } else if (values.put(key, text(node)) != null) {
      throw new InputException(file + " gives '" + key + "' twice. Remove one.");
    }
  }

  /** A list stands for its items with commas between, and nothing for {@code auto}. */
  private static String text(JsonNode node) {
    if (node.isArray()) {
      return node.valueStream().map(ExperimentFile::text).collect(Collectors.joining(","));
    }
    String text = node.isObject() ? node.toString() : node.asString("");
    return text.isEmpty() ? Values.AUTO : text;
  }

  /** The file's values on top of another experiment's. */
  public Experiment applyTo(Experiment base) {
    return base.with(values, folder);
  }

  /**
   * Every option and every setting in use, as a file in a folder would hold them.
   *
   * @param vary for each varied key, the experiments that have its values
   */
  public static String format(
      Experiment experiment, List<Group> groups, Map<String, List<Experiment>> vary, Path folder)
      throws IOException {
    Function<Path, String> paths =
        new Locations(folder.toRealPath(), experiment.workspace().downloads())::write;
    Map<String, Object> root = new LinkedHashMap<>();
    root.put("version", VERSION);
    experiment.options(paths).forEach((key, value) -> root.put(key, plain(value)));
    Map<String, Object> settings = new LinkedHashMap<>();
    groups.forEach(
        group -> group.texts(paths).forEach((key, value) -> settings.put(key, plain(value))));
    // A default that follows a varied key must stay open, or it would hold for every combination.
    Predicate<String> follows =
        key ->
            !vary.containsKey(key)
                && !experiment.chosen().contains(key)
                && vary.values().stream()
                    .flatMap(List::stream)
                    .anyMatch(
                        one ->
                            !one.settings()
                                .text(key, paths)
                                .equals(experiment.settings().text(key, paths)));
    experiment.options(paths).keySet().stream().filter(follows).forEach(root::remove);
    settings.keySet().removeIf(follows);
    if (!experiment.stimuli().isEmpty()) {
      root.put("stimuli", experiment.stimuli().stream().map(entry -> item(entry, paths)).toList());
    }
    root.put("set", settings);
    Map<String, List<String>> varied = new LinkedHashMap<>();
    vary.forEach(
        (key, each) ->
            varied.put(key, each.stream().map(one -> one.text(key, paths)).distinct().toList()));
    if (!vary.isEmpty()) {
      root.put("vary", varied);
    }
    return YAML.writeValueAsString(root);
  }

  private static Map<String, Object> item(StimulusEntry entry, Function<Path, String> paths) {
    Map<String, Object> item = new LinkedHashMap<>();
    item.put("name", entry.name());
    item.put(StimulusEntry.USE, Values.format(entry.use()));
    entry.texts(paths).forEach((key, value) -> item.put(key, plain(value)));
    return item;
  }

  /** Numbers and truth values go without quotes, where they read back as the same text. */
  private static Object plain(String text) {
    if (text.matches("true|false")) {
      return Boolean.valueOf(text);
    }
    return text.matches("-?(0|[1-9]\\d*)(\\.(0|\\d{0,8}[1-9]))?") ? new BigDecimal(text) : text;
  }
}
