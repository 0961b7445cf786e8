package org.retigraph.pipeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.graph.EdgeRule;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.simulate.Simulation;
import org.retigraph.pipeline.simulate.SimulationSettings;
import org.retigraph.pipeline.util.io.Overwrite;
import picocli.CommandLine;

/** The manual's commands and examples work as they are printed. */
class DocsTest {
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^|\\| `)(?:\\./)?retigraph (\\w(?:\\\\\\n|[^`\\n#])+)");
  private static final Pattern LINK = Pattern.compile("]\\(([^)#:]*)(?:#([^)]+))?\\)");

  @TempDir Path folder;

  static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.walk(Recordings.root().resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "CHANGELOG.md").map(Recordings.root()::resolve),
              files.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  private static String page(String name) throws IOException {
    return Files.readString(Recordings.root().resolve("docs").resolve(name));
  }

  private static List<List<String>> commands(String text) {
    return COMMAND
        .matcher(text)
        .results()
        .map(match -> List.of(match.group(1).replace("\\\n", " ").strip().split("\\s+")))
        .toList();
  }

  @Test
  void theDemoBeatsItsControlsByAClearMargin() {
    assertThat(Cli.run("demo", "--model", "bglr", "--no-cache", "--out", folder).succeeded().out())
        .contains("simulated", "beats clock and majority");
    assertThat(Recordings.score(folder, "bglr", "balanced_accuracy"))
        .isGreaterThan(
            0.15 + Math.max(0.5, Recordings.score(folder, "clock", "balanced_accuracy")));
  }

  /** The how-to pages go on from the tutorial, with its recording and its results. */
  @Test
  void theTutorialRunsAndSoDoTheCommandsThatUseItsFiles() throws IOException {
    List<List<String>> commands = new ArrayList<>(commands(page("tutorial.md")));
    for (Path page : pages()) {
      if (page.getParent().endsWith("how-to")) {
        commands.addAll(commands(Files.readString(page)));
      }
    }
    commands.removeIf(words -> words.stream().noneMatch(word -> word.startsWith("tutorial/")));
    assertThat(commands).hasSizeGreaterThan(16);
    for (List<String> words : commands) {
      Cli.run(
              words.stream().map(word -> word.replace("tutorial/", folder + "/")).toList(),
              // Fewer folds and passes take the same paths sooner.
              words.get(0).equals("run")
                  ? List.of("--set", "protocol.folds=2", "--set", "rates.epochs=3")
                  : List.of(),
              // So does a coarser grid, in the commands that extract with dog.
              words.stream().anyMatch(word -> word.matches("(pixels,)?dog|bglr,ridge"))
                      && List.of("run", "sweep").contains(words.get(0))
                  ? List.of("--set", "dog.grid=4")
                  : List.of())
          .succeeded();
    }

    assertThat(Recordings.rows(folder.resolve("rates/scores.csv")).get(0))
        .containsEntry("held_out", "stimulus")
        .containsEntry("verdict", "beats-controls");
    assertThat(Recordings.rows(folder.resolve("rates/cells.csv")).get(1))
        .containsEntry("polarity", "OFF");
    try (ZipFile cards = new ZipFile(folder.resolve("rates/figures/cells.zip").toFile())) {
      assertThat(cards.getEntry("cell_1/field.svg")).isNotNull();
    }
  }

  /** Most need a lab's files, so they are only parsed. */
  @ParameterizedTest
  @MethodSource("pages")
  void commandsNameRealOptionsAndLinksLeadSomewhere(Path page) throws IOException {
    String text = Files.readString(page);
    for (List<String> words : commands(text)) {
      Stream<String> out =
          words.get(0).equals("bin") ? Stream.of("--out", "counts.npy") : Stream.empty();
      CommandLine.ParseResult parsed =
          Main.commandLine()
              .parseArgs(Stream.concat(words.stream(), out).toArray(String[]::new))
              .subcommand();
      List<String> settings =
          parsed.hasMatchedOption("--plugins")
              ? List.of()
              : parsed.matchedOptionValue("--set", List.of());
      settings.stream()
          .map(Subcommand::keyAndValue)
          .forEach(setting -> Experiment.defaults().with(setting.getKey(), setting.getValue()));
    }
    for (MatchResult link : LINK.matcher(text).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as(link.group()).contains(link.group(2));
      }
    }
  }

  /** The names by which links reach a page's headings. */
  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }

  @Test
  void thePageOfSettingsIsUpToDate() throws IOException {
    String fresh = SettingsPage.text();
    Path target = Files.createDirectories(Recordings.root().resolve("pipeline/target"));
    Files.writeString(target.resolve("settings.md"), fresh);
    assertThat(page("reference/settings.md"))
        .withFailMessage(
            "The manual's page of settings is stale. To renew it, run this in the project's root:%n"
                + "cp pipeline/target/settings.md docs/reference/settings.md")
        .isEqualToNormalizingNewlines(fresh);
  }

  @Test
  void theJavaExamplesRunAndThePlugInPlugsIn() throws Exception {
    Path data = folder.resolve("data");
    Simulation.into(
        data, new SimulationSettings(new FrameSize(64, 16), 240, 4, 3, 0), Overwrite.UNCHANGED);
    Map<String, String> printed = new TreeMap<>();
    for (var example :
        Pattern.compile("(?s)```java\n(.*?public class (\\w+).*?)```")
            .matcher(page("how-to/java.md") + page("how-to/install.md"))
            .results()
            .toList()) {
      Recordings.compile(
          Files.writeString(folder.resolve(example.group(2) + ".java"), example.group(1)));
      if (example.group(1).contains(" main(")) {
        assertThat(
                Recordings.java(
                        folder,
                        folder.resolve("log"),
                        folder.toString(),
                        List.of(example.group(2), "data/stimulus.mp4", "data/spikes.npy"))
                    .waitFor())
            .as(example.group(2))
            .isZero();
        printed.put(example.group(2), Files.readString(folder.resolve("log")));
      }
    }
    assertThat(printed.get("Rates"))
        .containsPattern("bitsPerSpike=(0\\.[89]|1\\.)")
        .containsPattern("expects \\d")
        .containsPattern("OFF Centre\\[row=Optional\\[(0.9|1.0).*, column=Optional\\[(2.9|3.0)");
    assertThat(printed.get("Extract")).contains("226 vectors");
    assertThat(printed.get("Learn")).containsPattern("\\[-0.9\\d+, -0.9\\d+, 0.9\\d+, 0.9\\d+]");
    assertThat(printed.get("Score")).contains("value=0.");

    assertThat(printed.get("Ring")).contains("value=0.");
    assertThatFlickerPlugsIn(data);
    assertThatRingPlugsIn(data);
  }

  /** A folder with one jar, which holds a service and its classes. */
  private Path plugin(Class<?> service, String name, String... nested) throws IOException {
    Path plugins = Files.createDirectory(folder.resolve(name + "-plugins"));
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(plugins.resolve("own.jar")))) {
      for (String type : Stream.concat(Stream.of(name), Stream.of(nested)).toList()) {
        jar.putNextEntry(new JarEntry(type + ".class"));
        Files.copy(folder.resolve(type + ".class"), jar);
      }
      jar.putNextEntry(new JarEntry("META-INF/services/" + service.getName()));
      jar.write((name + "\n").getBytes(StandardCharsets.UTF_8));
    }
    return plugins;
  }

  private void assertThatRingPlugsIn(Path data) throws IOException {
    Path plugins = plugin(EdgeRule.class, "Ring");
    Path out = folder.resolve("ring");
    Cli.run(
            "sweep",
            data.resolve("experiment.yaml"),
            "--plugins",
            plugins,
            "--set",
            "dog.grid=4",
            "--set",
            "protocol.folds=3",
            "--vary",
            "graph.edges=ring",
            "--vary",
            "graph.edges=auto",
            "--out",
            out)
        .succeeded();
    assertThat(Recordings.rows(out.resolve("draws.csv")).stream().map(row -> row.get("objective")))
        .hasSize(6)
        .doesNotHaveDuplicates();
  }

  private void assertThatFlickerPlugsIn(Path data) throws IOException {
    Path plugins = plugin(ExtractorProvider.class, "Flicker", "Flicker$Settings");
    Path out = folder.resolve("out");
    Cli.run(
            "run",
            data.resolve("experiment.yaml"),
            "--plugins",
            plugins,
            "--extractor",
            "flicker,dog",
            "--set",
            "flicker.lag=3",
            "--model",
            "ridge",
            "--out",
            out)
        .succeeded();
    assertThat(Recordings.rows(out.resolve("figures/any_flicker_ridge_fields.csv"))).hasSize(64);
    assertThat(out.resolve("experiment.yaml")).content().contains("flicker.lag: 3");
    Cli.run(
            "predict",
            out.resolve("models/any_flicker_ridge.model"),
            data.resolve("stimulus.mp4"),
            "--out",
            folder.resolve("p.csv"))
        .refused("Unknown extractor 'flicker'");
  }

  @Test
  void helpLoadsNoNativeLibraryOfOurs() throws Exception {
    Path log = folder.resolve("log");
    assertThat(
            Recordings.java(
                    folder, log, "", List.of("-Xlog:class+load", Main.class.getName(), "--help"))
                .waitFor())
        .isZero();
    assertThat(log)
        .content()
        .contains("Usage: retigraph")
        .doesNotContain("org.bytedeco", "ai.djl", "org.opencv");
  }
}
