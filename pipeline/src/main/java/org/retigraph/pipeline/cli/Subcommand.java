package org.retigraph.pipeline.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Catalog;
import org.retigraph.pipeline.experiment.Cluster;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.util.io.Overwrite;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What all commands share: the common options, and the experiment that the options describe. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class Subcommand {
  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      order = 50,
      description = "Any setting; 'retigraph list' shows them.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "N",
      order = 51,
      description = "Default: all cores. Results do not depend on it.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--cache",
      paramLabel = "DIR",
      order = 52,
      description = "Default: retigraph in the user's cache folder.")
  @Nullable Path cache;

  @Option(names = "--no-cache", order = 53, description = "Neither use nor keep earlier work.")
  boolean noCache;

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      order = 54,
      description = "A folder of jars with stages of your own, such as extractors or models.")
  @Nullable Path plugins;

  @Option(
      names = "--force",
      order = 49,
      description = "Replace what --out names even if it is edited or not Retigraph's.")
  boolean force;

  @Option(names = "--quiet", order = 55, description = "Show no progress.")
  boolean quiet;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 56,
      description = "Show this help.")
  boolean help;

  /** The experiment's options that this command takes, besides {@code --seed}. */
  List<Key> keys() {
    return List.of();
  }

  abstract void run(Call call) throws IOException;

  final CommandLine commandLine() {
    CommandLine line = new CommandLine(this);
    Stream.concat(keys().stream(), Stream.of(Key.SEED))
        .distinct()
        .forEach(key -> line.getCommandSpec().addOption(key.option()));
    return line;
  }

  final Path cacheFolder() {
    return Objects.requireNonNullElseGet(cache, Cache::standardFolder);
  }

  @SuppressWarnings(
      "SystemConsoleNull") // On Java 22 to 24 a log merely gets the terminal's progress line.
  final void execute(
      CommandLine.ParseResult parsed, Cluster cluster, PrintWriter out, PrintWriter err)
      throws IOException {
    Map<String, String> changes = new LinkedHashMap<>();
    settings.stream()
        .map(Subcommand::keyAndValue)
        .forEach(setting -> changes.put(setting.getKey(), setting.getValue()));
    for (Key key : Key.values()) {
      if (parsed.hasMatchedOption("--" + key.key())) {
        Object value = parsed.matchedOption("--" + key.key()).getValue();
        changes.put(key.key(), value.toString());
      }
    }
    Workspace workspace =
        new Workspace(
            plugins == null ? Catalog.builtIn() : Catalog.withPlugins(plugins),
            threads,
            noCache ? Cache.NONE : Cache.in(cacheFolder()),
            Workspace.downloadsIn(cacheFolder()),
            new ConsoleProgress(
                out, quiet ? new PrintWriter(Writer.nullWriter()) : err, System.console() != null),
            cluster,
            force ? Overwrite.FORCED : Overwrite.UNCHANGED);
    run(new Call(workspace, changes, out, err));
  }

  static OptionalInt optional(@Nullable Integer option) {
    return option == null ? OptionalInt.empty() : OptionalInt.of(option);
  }

  static Map.Entry<String, String> keyAndValue(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2) {
      throw new InputException(
          "'" + text + "' has no value. Write KEY=VALUE, as in pixels.window=4.");
    }
    return Map.entry(parts[0].strip(), parts[1]);
  }
}
