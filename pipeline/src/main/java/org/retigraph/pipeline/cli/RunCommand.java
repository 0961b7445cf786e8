package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.output.Summary;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.study.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Predict spikes from a stimulus, and score the prediction on held-out frames.")
final class RunCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "EXPERIMENT.yaml",
      description = "Options override what it says.")
  @Nullable Path file;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      order = 40,
      description = "The folder for the results.")
  Path folder = Path.of("");

  @Override
  List<Key> keys() {
    return List.of(Key.values());
  }

  @Override
  void run(Call call) {
    Optional<ExperimentFile> given = Optional.ofNullable(file).map(ExperimentFile::read);
    if (given.filter(recipe -> !recipe.vary().isEmpty()).isPresent()) {
      throw new InputException(file + " varies settings, so it is a sweep. Use 'retigraph sweep'.");
    }
    runAndShow(call, call.experiment(given), folder);
  }

  static void runAndShow(Call call, Experiment experiment, Path folder) {
    Results results = Run.into(folder, experiment);
    call.out().print(Summary.of(results));
    call.finish(folder, results.resources().journal());
  }
}
