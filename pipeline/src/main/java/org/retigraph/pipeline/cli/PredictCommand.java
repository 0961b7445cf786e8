package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.List;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.saved.SavedModel;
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
      description = "FILE:VARIABLE picks an array inside a container.")
  String input = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.csv",
      order = 40,
      description = "The scores. Firing rates may also go to a .npy file.")
  Path file = Path.of("");

  @Override
  List<Key> keys() {
    return List.of(Key.MOVIE_AXES, Key.FEATURE_AXES, Key.RATE, Key.LOOP);
  }

  @Override
  void run(Call call) {
    Source source = Source.parse(input, Path::of);
    List<Path> inputs = List.of(model, source.file());
    SavedModel saved = ModelFile.read(model);
    Resources resources = call.workspace().resources();
    if (saved.predictsRates()) {
      OutputFile output = RatePrediction.output(file, inputs, call.workspace().overwrite());
      RatePrediction rates =
          RatePrediction.of(saved, source, call.changes(), call.workspace(), resources);
      output.write(() -> rates.write(file));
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
      call.out().println("Wrote " + prediction.frames().length + " scores to " + file + ".");
    }
    call.showNotes(resources.log());
  }
}
