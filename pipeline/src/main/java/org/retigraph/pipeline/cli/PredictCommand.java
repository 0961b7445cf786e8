package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.report.tables.Tables;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.score.ScoreRow;
import org.retigraph.pipeline.study.Prediction;
import org.retigraph.pipeline.study.RatePrediction;
import org.retigraph.pipeline.util.io.OutputFile;
import org.retigraph.pipeline.util.io.Source;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = "Apply a saved model to a table, a features file or a new movie.")
final class PredictCommand extends Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "MODEL",
      description = "From 'fit', or from a run's models folder.")
  Path model = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "INPUT",
      description =
          "FILE:VARIABLE picks an array inside a container. One of one or two axes is"
              + " features, unless it fits the flicker or bars that the model was trained on.")
  String input = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.csv",
      order = 40,
      description = "The scores. Firing rates may also go to a .npy file.")
  Path file = Path.of("");

  @Option(
      names = "--scores",
      paramLabel = "FILE.csv",
      order = 41,
      description = "With --spikes: how well it predicts them, also for each cell.")
  @Nullable Path scores;

  @Override
  List<Key> keys() {
    return List.of(
        Key.MOVIE_AXES, Key.FEATURE_AXES, Key.RATE, Key.LOOP, Key.SPIKES, Key.SPIKE_AXES);
  }

  @Override
  void run(Call call) {
    Source source = Source.parse(input, Path::of);
    Map<String, String> ofSpikes = new HashMap<>(call.changes());
    ofSpikes.keySet().removeIf(key -> !key.startsWith("spike"));
    List<Path> inputs = new ArrayList<>(List.of(model, source.file()));
    inputs.addAll(Experiment.defaults(call.workspace()).with(ofSpikes, Path.of("")).files());
    if (scores != null && !ofSpikes.containsKey("spikes")) {
      throw new InputException("--scores needs the recorded spikes. Add --spikes.");
    }
    List<Path> others = Stream.concat(inputs.stream(), Stream.of(file)).toList();
    Optional<OutputFile> table =
        Optional.ofNullable(scores)
            .map(path -> OutputFile.of(path, "scores", others, call.workspace().overwrite()));
    SavedModel saved = ModelFile.read(model);
    Resources resources = call.workspace().resources();
    List<ScoreRow> accuracy;
    if (saved.predictsRates()) {
      OutputFile output = RatePrediction.output(file, inputs, call.workspace().overwrite());
      RatePrediction rates =
          RatePrediction.of(saved, source, call.changes(), call.workspace(), resources);
      output.write(() -> rates.write(file));
      accuracy = rates.accuracy();
      call.out()
          .println(
              "Wrote the expected spikes of "
                  + rates.cells().size()
                  + " cells in each frame to "
                  + file
                  + ".");
    } else {
      OutputFile output = OutputFile.of(file, "prediction", inputs, call.workspace().overwrite());
      Prediction prediction =
          Prediction.of(saved, source, call.changes(), call.workspace(), resources);
      output.write(() -> prediction.write(file));
      accuracy = prediction.accuracy();
      call.out().println("Wrote " + prediction.frames().length + " scores to " + file + ".");
    }
    if (!accuracy.isEmpty()) {
      table.ifPresent(
          output ->
              output.write(() -> Tables.writeScores(accuracy, Objects.requireNonNull(scores))));
      call.out().println("\n" + Summary.of(accuracy));
    }
    call.showNotes(resources.log());
  }
}
