package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.run.FeatureExport;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "extract", description = "Turn a movie or images into a file of feature vectors.")
final class ExtractCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "MOVIE",
      description = "A video, or an array; FILE:VARIABLE picks one inside a container.")
  @Nullable String movie;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.npy",
      order = 40,
      description = "The features; their layout goes into a .json beside it.")
  Path file = Path.of("");

  @Override
  List<Key> keys() {
    return List.of(
        Key.MOVIE,
        Key.MOVIE_AXES,
        Key.RATE,
        Key.LOOP,
        Key.IMAGES,
        Key.LABELS,
        Key.CLASSES,
        Key.EXTRACTOR);
  }

  @Override
  void run(Call call) {
    if (movie != null) {
      call.changes().put("movie", movie);
    }
    Resources resources = call.workspace().resources();
    FeatureInfo info = FeatureExport.write(call.experiment(), file, resources);
    call.out()
        .println(
            "Wrote "
                + info.count()
                + " vectors of "
                + info.layout().size()
                + " features to "
                + file
                + (info.firstFrame() > 0 ? "; the first is that of frame " + info.firstFrame() : "")
                + ".");
    call.showNotes(resources.log());
  }
}
