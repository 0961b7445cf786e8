package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.util.RunLog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "bin", description = "Count each cell's spikes in each frame.")
final class BinCommand extends Subcommand {
  @Parameters(
      paramLabel = "SPIKES",
      description = "Spike times or counts; FILE:VARIABLE picks them inside a container.")
  String spikes = "";

  @Option(
      names = "--frames",
      paramLabel = "N",
      order = 39,
      description = "The stimulus's length. Default: that of the frame times, or of the bins.")
  @Nullable Integer frames;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.npy",
      order = 40,
      description =
          "The counts, as (repeat, cell, frame); the cells' ids go into a .json beside it.")
  Path file = Path.of("");

  @Override
  List<Key> keys() {
    return List.of(Key.RATE, Key.SPIKE_AXES);
  }

  @Override
  void run(Call call) {
    call.changes().put("spikes", spikes);
    Experiment experiment = call.experiment();

    RunLog log = new RunLog();
    SpikeCounts counts =
        SpikeFiles.bin(
            () -> experiment.openSpikes(optional(frames), log),
            optional(frames),
            experiment.inputs().rate(),
            file,
            experiment.files().stream().flatMap(SpikeFiles::filesRead).toList(),
            call.workspace().overwrite());
    call.out()
        .println(
            "Wrote counts of shape (repeat, cell, frame) = ("
                + counts.repeats()
                + ", "
                + counts.cells().size()
                + ", "
                + counts.frames()
                + ") to "
                + file
                + ".");
    call.showNotes(log);
  }
}
