package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import org.retigraph.pipeline.input.inspect.Inspection;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    description = "List what a file holds, and the options that would read it.")
final class InspectCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "A file or a folder; FILE:NAME shows one part of a container.")
  String file = "";

  @Override
  void run(Call call) {
    RunLog log = new RunLog();
    SpikeSettings settings = call.experiment().settings().get(SpikeSettings.class);
    Inspection.of(Source.parse(file, Path::of), settings, log).forEach(call.out()::println);
    call.showNotes(log);
  }
}
