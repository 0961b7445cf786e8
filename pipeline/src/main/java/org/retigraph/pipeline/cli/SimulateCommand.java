package org.retigraph.pipeline.cli;

import org.retigraph.extractors.FrameSize;
import org.retigraph.pipeline.simulate.SessionSimulation;
import org.retigraph.pipeline.simulate.Simulation;
import org.retigraph.pipeline.simulate.SimulationSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "simulate",
    description =
        "Make a movie and the spikes of model ganglion cells with known receptive fields.")
final class SimulateCommand extends FolderCommand {
  @Option(
      names = "--frames",
      paramLabel = "N",
      order = 1,
      description = "At 60 Hz. Default: ${DEFAULT-VALUE}.")
  int frames = SimulationSettings.DEFAULT.frames();

  @Option(
      names = "--width",
      paramLabel = "PIXELS",
      order = 2,
      description = "An even number. Default: ${DEFAULT-VALUE}.")
  int width = SimulationSettings.DEFAULT.size().width();

  @Option(
      names = "--height",
      paramLabel = "PIXELS",
      order = 3,
      description = "An even number. Default: ${DEFAULT-VALUE}.")
  int height = SimulationSettings.DEFAULT.size().height();

  @Option(
      names = "--cells",
      paramLabel = "N",
      order = 4,
      description = "ON and OFF in turn. Default: ${DEFAULT-VALUE}.")
  int cells = SimulationSettings.DEFAULT.cells();

  @Option(
      names = "--repeats",
      paramLabel = "N",
      order = 5,
      description = "Trials of the movie. Default: ${DEFAULT-VALUE}.")
  int repeats = SimulationSettings.DEFAULT.repeats();

  @Option(
      names = "--session",
      order = 6,
      description =
          "Noise, a frozen segment and a naturalistic clip, with their spikes in one NWB file.")
  boolean session;

  @Override
  void run(Call call) {
    SimulationSettings settings =
        new SimulationSettings(
            new FrameSize(width, height),
            frames,
            cells,
            repeats,
            call.experiment().design().seed());
    if (session) {
      SessionSimulation.into(folder, settings, call.workspace().overwrite());
    } else {
      Simulation.into(folder, settings, call.workspace().overwrite());
    }
    call.out()
        .println(
            "Wrote a simulated recording to "
                + folder
                + "; give its experiment.yaml to 'retigraph run'.");
  }
}
