package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.retigraph.pipeline.experiment.ExperimentFile;
import picocli.CommandLine.Parameters;

/** A command that may start from an experiment file. */
abstract class ExperimentCommand extends FolderCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "EXPERIMENT.yaml",
      description = "Options override what it says.")
  @Nullable Path file;

  @Override
  List<Key> keys() {
    return List.of(Key.values());
  }

  final Optional<ExperimentFile> readFile() {
    return Optional.ofNullable(file).map(ExperimentFile::read);
  }
}
