package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.study.Run;
import picocli.CommandLine.Command;

@Command(
    name = "run",
    description = "Predict spikes from a stimulus, and score the prediction on held-out frames.")
final class RunCommand extends ExperimentCommand {

  @Override
  void run(Call call) {
    Optional<ExperimentFile> given = readFile();
    if (given.filter(recipe -> !recipe.vary().isEmpty()).isPresent()) {
      throw new InputException(file + " varies settings, so it is a sweep. Use 'retigraph sweep'.");
    }
    runAndShow(call, call.experiment(given), folder);
  }

  static void runAndShow(Call call, Experiment experiment, Path folder) {
    Results results = Run.into(folder, experiment);
    call.out().print(Summary.of(results));
    call.finish(folder, results.resources().log());
  }
}
