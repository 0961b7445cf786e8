package org.retigraph.pipeline.study;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.io.Json;
import org.retigraph.pipeline.io.OutputFolder;
import org.retigraph.pipeline.output.Labelled;
import org.retigraph.pipeline.output.Provenance;
import org.retigraph.pipeline.output.Tables;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;

/** Runs an experiment and writes its folder of results. */
public final class Run {
  private Run() {}

  public static Results into(Path folder, Experiment experiment) {
    OutputFolder output = new OutputFolder(folder, "run", experiment.files());
    Results results = Pipeline.run(experiment);
    output.write(
        partial -> {
          Tables.write(List.of(Labelled.alone(results)), partial);
          Files.writeString(
              partial.resolve("experiment.yaml"),
              ExperimentFile.format(
                  results.experiment(), results.experiment().groupsInUse(), Map.of()));
          Files.writeString(
              partial.resolve("provenance.json"),
              Json.readable(Provenance.of(experiment.design().seed(), results.resources())));
        });
    return results;
  }
}
