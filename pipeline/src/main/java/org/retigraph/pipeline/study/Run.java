package org.retigraph.pipeline.study;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.io.Json;
import org.retigraph.pipeline.io.OutputFolder;
import org.retigraph.pipeline.io.UniqueNames;
import org.retigraph.pipeline.output.ImportanceTable;
import org.retigraph.pipeline.output.Labelled;
import org.retigraph.pipeline.output.Provenance;
import org.retigraph.pipeline.output.Tables;
import org.retigraph.pipeline.run.FinalModels;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.saved.SavedModel;

/** Runs an experiment and writes its folder of results. */
public final class Run {
  private Run() {}

  public static Results into(Path folder, Experiment experiment) {
    OutputFolder output = new OutputFolder(folder, "run", experiment.files());
    Results results = Pipeline.run(experiment);
    List<SavedModel> models = FinalModels.train(results);
    output.write(
        partial -> {
          Tables.write(List.of(Labelled.alone(results)), partial);
          ImportanceTable.write(models, partial.resolve("importance.csv"));
          UniqueNames names = new UniqueNames();
          for (SavedModel model : models) {
            ModelCard card = model.card();
            ModelFile.write(
                model,
                partial
                    .resolve("models")
                    .resolve(names.of(card.target(), card.features(), card.model()) + ".model"));
          }
          String settings =
              ExperimentFile.format(
                  results.experiment(), results.experiment().groupsInUse(), Map.of());
          Files.writeString(partial.resolve("experiment.yaml"), settings);
          Provenance provenance = Provenance.of(experiment.design().seed(), results.resources());
          Files.writeString(partial.resolve("provenance.json"), Json.readable(provenance));
        });
    return results;
  }
}
