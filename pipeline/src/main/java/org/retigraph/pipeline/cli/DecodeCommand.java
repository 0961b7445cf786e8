package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.output.Summary;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.study.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "decode",
    description = "Reconstruct held-out frames from the population's response.")
final class DecodeCommand extends Subcommand {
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
    return List.of(Key.MOVIE, Key.MOVIE_AXES, Key.RATE, Key.LOOP, Key.SPIKES, Key.SPIKE_AXES);
  }

  @Override
  void run(Call call) {
    Decoding decoding =
        Run.decode(folder, call.experiment(Optional.ofNullable(file).map(ExperimentFile::read)));
    call.out().println(Summary.sentence(decoding));
    call.finish(folder, decoding.resources().journal());
  }
}
