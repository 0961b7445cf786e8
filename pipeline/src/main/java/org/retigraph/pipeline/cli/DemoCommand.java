package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.util.Release;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Run the whole chain on a small simulated recording.")
final class DemoCommand extends Subcommand {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 40,
      description = "The folder for the results. Default: out/demo.")
  Path folder = Path.of("out", "demo");

  @Override
  List<Key> keys() {
    return List.of(Key.EXTRACTOR, Key.TRANSFORM, Key.TARGET, Key.MODEL, Key.PROTOCOL);
  }

  @Override
  void run(Call call) {
    Experiment experiment =
        call.experiment(
            Optional.of(ExperimentFile.read(Release.assets().resolve("demo/experiment.yaml"))));
    call.out()
        .println(
            "The demo recording is simulated: model ganglion cells that watch a generated movie.");
    RunCommand.runAndShow(call, experiment, folder);
  }
}
