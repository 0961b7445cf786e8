package org.retigraph.pipeline.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Catalog;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.util.settings.Group;

/**
 * The manual's page of settings, as the code has it. The stages' choices come from the catalog, and
 * a setting's meaning from its record's Javadoc.
 */
final class SettingsPage {
  private static final String OPENING =
      """
      <!-- SettingsPage, in the tests of pipeline, generates this page. Edit the code's Javadoc. -->

      # Choices and settings

      `retigraph --help` lists the commands, and `retigraph COMMAND --help` a command's options.
      Options and settings can also stand in an [experiment file](experiments.md).
      """;

  private SettingsPage() {}

  static String text() {
    Experiment defaults = Experiment.defaults();
    return String.join("\n", OPENING, choices(defaults.workspace().catalog()), settings(defaults));
  }

  private static String choices(Catalog catalog) {
    return Arrays.stream(Catalog.Kind.values())
        .map(
            kind ->
                table(
                    List.of("Name", kind.heading()),
                    catalog.all(kind).stream()
                        .map(choice -> List.of(code(choice.name()), choice.description()))))
        .collect(joining("\n", "## Choices\n\n", ""));
  }

  private static String settings(Experiment defaults) {
    List<Group> groups =
        defaults.settings().groups().stream().filter(group -> !group.prefix().isEmpty()).toList();
    return groups.stream()
        .map(group -> group.values().getClass())
        .distinct()
        .map(
            type ->
                section(type, groups.stream().filter(g -> type.isInstance(g.values())).toList()))
        .collect(
            joining(
                "\n",
                "## Settings\n\nGive a setting as `--set KEY=VALUE`. `auto` stands for the default"
                    + " that its meaning describes.\n\n",
                ""));
  }

  /** The settings of one record, which may serve under several prefixes. */
  private static String section(Class<?> type, List<Group> groups) {
    String[] parts = javadoc(type).split(" @param ", -1);
    Map<String, String> meanings = new HashMap<>();
    Arrays.stream(parts)
        .skip(1)
        .map(tag -> tag.split(" ", 2))
        .forEach(tag -> meanings.put(tag[0], sentence(tag[1])));

    List<List<String>> rows = new ArrayList<>();
    for (Group group : groups) {
      Iterator<Map.Entry<String, String>> settings = group.texts().entrySet().iterator();
      for (RecordComponent component : type.getRecordComponents()) {
        assertThat(meanings)
            .as("The @param tags of %s, which the manual prints", type.getName())
            .containsKey(component.getName());
        Map.Entry<String, String> setting = settings.next();
        rows.add(
            List.of(code(setting.getKey()), setting.getValue(), meanings.get(component.getName())));
      }
    }
    // An opening such as "The settings of `dog`." would only repeat the heading.
    String remarks = parts[0].replaceFirst("^The settings of [^.]*\\.", "").strip();
    return groups.stream().map(Group::prefix).collect(joining(", ", "### ", "\n\n"))
        + (remarks.isEmpty() ? "" : remarks + "\n\n")
        + table(List.of("Key", "Default", "Meaning"), rows.stream());
  }

  /** A record's comment as one line of Markdown. */
  private static String javadoc(Class<?> type) {
    MatchResult comment =
        Pattern.compile("(?s)/\\*\\*(.*?)\\*/([\\w\\s]*)")
            .matcher(source(type.getNestHost()))
            .results()
            .filter(match -> match.group(2).endsWith("record " + type.getSimpleName()))
            .findFirst()
            .orElseThrow(() -> new AssertionError(type.getName() + " has no Javadoc."));
    return comment
        .group(1)
        .replaceAll("(\\s*\n\\s*\\*? *(<p>)?)+", " ")
        .replaceAll("\\{@(?:code|link) ([^}]*)}", "`$1`")
        .strip();
  }

  private static String source(Class<?> type) {
    String name = type.getName();
    // The third part of a package's name is its module.
    Path module = Recordings.root().resolve(name.split("\\.", -1)[2]);
    try {
      return Files.readString(module.resolve("src/main/java/" + name.replace('.', '/') + ".java"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sentence(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT)
        + text.substring(1).replaceFirst("\\.?$", ".");
  }

  private static String code(String text) {
    return "`" + text + "`";
  }

  private static String table(List<String> headings, Stream<List<String>> rows) {
    return Stream.concat(Stream.of(headings, headings.stream().map(any -> "---").toList()), rows)
        .map(row -> row.stream().collect(joining(" | ", "| ", " |\n")))
        .collect(joining());
  }
}
