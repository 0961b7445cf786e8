package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** A command whose result is a folder. */
abstract class FolderCommand extends Subcommand {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      order = 40,
      description = "The folder to write.")
  Path folder = Path.of("");
}
