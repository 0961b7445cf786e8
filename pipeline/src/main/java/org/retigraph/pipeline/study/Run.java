package org.retigraph.pipeline.study;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.analysis.MeasuredTuning;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.TrialSpikes;
import org.retigraph.pipeline.report.html.Reports;
import org.retigraph.pipeline.report.html.TuningChapters;
import org.retigraph.pipeline.report.tables.CellTable;
import org.retigraph.pipeline.report.tables.CouplingTable;
import org.retigraph.pipeline.report.tables.FieldArrays;
import org.retigraph.pipeline.report.tables.ImportanceTable;
import org.retigraph.pipeline.report.tables.Provenance;
import org.retigraph.pipeline.report.tables.RateFiles;
import org.retigraph.pipeline.report.tables.SweepResult;
import org.retigraph.pipeline.report.tables.Tables;
import org.retigraph.pipeline.report.tables.TuningTables;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.run.TrainResults;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.group.Reliability;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.OutputFolder;
import org.retigraph.pipeline.util.io.Overwrite;
import org.retigraph.pipeline.util.io.UniqueNames;
import org.retigraph.pipeline.util.settings.Group;

/** Each kind of work that ends in a folder of results. The folder is checked before the work. */
public final class Run {
  private Run() {}

  /** Runs an experiment, trains its models on all frames, and reports. */
  public static Results into(Path folder, Experiment experiment) {
    return into(folder, experiment, partial -> Optional.empty()).results();
  }

  /**
   * The same, with a run on rates that {@code second} writes into the folder, and whose atlas joins
   * the report.
   */
  static Pipeline.Explained into(
      Path folder, Experiment experiment, Function<Path, Optional<CellResults>> second) {
    OutputFolder output =
        new OutputFolder(folder, "run", experiment.paths(), experiment.workspace().overwrite());
    Pipeline.Explained explained = Pipeline.runWithModels(experiment);
    Results results = explained.results();
    List<SavedModel> models = explained.models();
    output.write(
        partial -> {
          Tables.write(List.of(new SweepResult(results, Map.of())), partial);

          Optional<CellResults> cells = CellResults.find(explained);
          if (cells.isPresent()) {
            RateFiles.write(cells.get(), partial);
          } else {
            ImportanceTable.write(models, partial.resolve("importance.csv"));
          }
          Optional<TrainResults> trains = cells.flatMap(own -> TrainResults.find(explained, own));
          if (trains.isPresent()) {
            CouplingTable.write(trains.get(), partial.resolve("coupling.csv"));
          }
          UniqueNames names = new UniqueNames();
          for (SavedModel model : models) {
            ModelCard card = model.card();
            ModelFile.write(
                model,
                partial
                    .resolve("models")
                    .resolve(names.of(card.target(), card.features(), card.model()) + ".model"));
          }
          Reports.run(
              explained,
              cells,
              trains,
              second.apply(partial),
              origin(
                  results.experiment(),
                  results.experiment().groupsInUse(),
                  results.resources(),
                  partial),
              partial);
        });
    return explained;
  }

  /** Reports what a saved model attends to. */
  public static void explain(Path modelFile, Path folder, Overwrite overwrite, RunLog log) {
    OutputFolder output = new OutputFolder(folder, "explanation", List.of(modelFile), overwrite);
    SavedModel model = ModelFile.read(modelFile);
    if (model.predictsRates() && model.atlas().isEmpty()) {
      throw new InputException(
          modelFile
              + " is a model of firing rates that was saved without its atlas, which needs each"
              + " cell's held-out score. Train it with --target rates.");
    }
    output.write(
        partial -> {
          if (model.atlas().isPresent()) {
            CellTable.write(model.atlas().get(), partial.resolve("cells.csv"));
            FieldArrays.write(model.atlas().get(), partial.resolve("fields.npz"));
          } else {
            ImportanceTable.write(List.of(model), partial.resolve("importance.csv"));
          }
          Reports.explanation(model, partial, log);
        });
  }

  /** Reconstructs an experiment's movie from its spikes, and reports. */
  public static Decoding decode(Path folder, Experiment experiment) {
    OutputFolder output =
        new OutputFolder(
            folder, "decoding", experiment.paths(), experiment.workspace().overwrite());
    Decoding decoding = Decoding.of(experiment);
    List<Group> groups =
        Stream.of("movie", "spikes", "protocol", "pixels", "decode")
            .map(decoding.experiment().settings()::group)
            .toList();
    output.write(
        partial -> {
          Tables.writeScores(decoding.scores().rows(), partial.resolve("scores.csv"));
          Reports.decoding(
              decoding,
              origin(decoding.experiment(), groups, decoding.resources(), partial),
              partial);
        });
    return decoding;
  }

  /** Surveys an experiment's cells from their spikes, and reports. */
  public static CellSurvey survey(
      Path folder,
      Experiment experiment,
      OptionalInt frames,
      OptionalInt groups,
      Resources resources) {
    OutputFolder output =
        new OutputFolder(folder, "cells", experiment.paths(), experiment.workspace().overwrite());
    SpikeRaster spikes =
        SpikeRaster.of(
            SpikeFiles.count(
                experiment.openSpikes(frames, resources.log()),
                frames,
                experiment.inputs().rate()));
    CellSurvey survey = CellSurvey.of(spikes, groups, experiment.design().seed());
    int[] leading =
        survey.ranked().stream()
            .limit(Math.min(10, spikes.cells() / 2))
            .mapToInt(cell -> spikes.ids().indexOf(cell.id()))
            .toArray();
    Reliability.caveat(spikes, leading).ifPresent(resources.log()::note);
    output.write(
        partial -> {
          Tables.write(survey, partial);
          Reports.cells(
              survey,
              experiment.inputs().rate(),
              Provenance.of(experiment.design().seed(), resources),
              partial,
              resources.log());
        });
    return survey;
  }

  /** Measures the cells' tuning by a column of the table {@code spikes.triggers}, and reports. */
  public static MeasuredTuning tuning(
      Path folder, Experiment experiment, String column, Resources resources) {
    OutputFolder output =
        new OutputFolder(folder, "cells", experiment.paths(), experiment.workspace().overwrite());
    RunLog log = resources.log();
    SpikeSettings settings = experiment.spikeSettings(OptionalInt.empty(), log);
    Inputs inputs = experiment.inputs();
    TrialSpikes spikes =
        TrialSpikes.read(inputs.spikes().orElseThrow(), inputs.spikeAxes(), settings, column, log);
    long seed = experiment.design().seed();
    MeasuredTuning tuning = MeasuredTuning.of(spikes, seed, resources);
    TuningTables tables = new TuningTables(tuning);
    log.overview(tables::overview, resources.progress());
    output.write(
        partial -> {
          tables.write(partial);
          TuningChapters.write(tuning, Provenance.of(seed, resources), partial, resources);
        });
    return tuning;
  }

  /** The folder is being written beside its final place, so paths from it hold there too. */
  private static Reports.Origin origin(
      Experiment experiment, List<Group> groups, Resources resources, Path folder)
      throws IOException {
    return new Reports.Origin(
        ExperimentFile.format(experiment, groups, Map.of(), folder),
        Provenance.of(experiment.design().seed(), resources));
  }
}
