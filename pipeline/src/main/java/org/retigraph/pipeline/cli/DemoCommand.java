package org.retigraph.pipeline.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.study.Demo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = {
      "Run the whole chain on a small simulated recording.",
      "It asks whether any cell fired, and makes an atlas of the cells. With --target, --model,"
          + " --extractor, --transform or --protocol it makes only that run."
    })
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
  void run(Call call) throws IOException {
    Experiment experiment = call.experiment(Optional.of(Demo.recording()));
    call.out()
        .println(
            "The demo recording is simulated: model ganglion cells that watch a generated movie.");
    if (keys().stream().map(Key::key).anyMatch(call.changes()::containsKey)) {
      RunCommand.runAndShow(call, experiment, folder);
      return;
    }
    Demo demo = Demo.into(folder, experiment);
    call.out().println("\nWhether any cell fired:\n" + Summary.of(demo.firing()));
    call.out()
        .println(
            "Each cell's firing rate, in "
                + folder.resolve(Demo.ATLAS)
                + ":\n"
                + Summary.of(demo.atlas()));
    call.finish(folder, demo.firing().resources().log());
  }
}
