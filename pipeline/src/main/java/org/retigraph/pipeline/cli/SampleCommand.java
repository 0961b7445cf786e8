package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.List;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.report.tables.AtlasSummary;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.study.SampledTrains;
import org.retigraph.pipeline.util.io.OutputFile;
import org.retigraph.pipeline.util.io.Source;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sample", description = "Draw spike trains for a movie from a saved model.")
final class SampleCommand extends Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "MODEL",
      description = "From a run with --target spike-trains or rates.")
  Path model = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "MOVIE",
      description = "Or its features. FILE:VARIABLE picks an array inside a container.")
  String movie = "";

  @Option(names = "--trials", paramLabel = "N", order = 39, description = "Default: 1.")
  int trials = 1;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.csv",
      order = 40,
      description = "A row for each spike: cell, repeat, time_s.")
  Path file = Path.of("");

  @Override
  List<Key> keys() {
    return List.of(Key.MOVIE_AXES, Key.FEATURE_AXES, Key.RATE, Key.LOOP);
  }

  @Override
  void run(Call call) {
    if (trials < 1) {
      throw new InputException("--trials must be at least 1, not " + trials + ".");
    }
    Source source = Source.parse(movie, Path::of);
    Workspace workspace = call.workspace();
    OutputFile output =
        OutputFile.of(file, "sample", List.of(model, source.file()), workspace.overwrite());
    Resources resources = workspace.resources();
    SavedModel saved = ModelFile.read(model);
    SampledTrains trains = SampledTrains.of(saved, source, call.changes(), workspace, resources);
    output.write(() -> trains.write(file, trials, resources.threads()));
    call.out()
        .println(
            "Wrote "
                + AtlasSummary.count(trials, "trial", "trials")
                + " of "
                + AtlasSummary.count(trains.cells().size(), "cell", "cells")
                + " to "
                + file
                + (saved.trains().isPresent()
                    ? ", with history and coupling."
                    : ", as independent Poisson spikes."));
    call.showNotes(resources.log());
  }
}
