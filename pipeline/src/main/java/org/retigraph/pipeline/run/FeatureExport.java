package org.retigraph.pipeline.run;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.retigraph.extractors.Chunk;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureSource;
import org.retigraph.pipeline.stage.extract.FeatureWriter;

/** Extracts features to a file. A movie streams, so its length costs no memory. */
public final class FeatureExport {
  private FeatureExport() {}

  /** Writes the experiment's one feature set as {@code .npy}, and its description beside it. */
  public static FeatureInfo write(Experiment experiment, Path file, Resources resources) {
    if (experiment.design().featureSets().size() > 1) {
      throw new InputException(
          "A features file holds one feature set. Name one extractor, or join several as in"
              + " pixels+dog.");
    }
    FeatureWriter writer = new FeatureWriter(file, experiment.files());
    Stimulus stimulus = Stimulus.open(experiment, OptionalInt.empty(), resources);
    List<FeatureSource> sources = stimulus.sets().get(0);
    if (stimulus.stills().isEmpty()) {
      stimulus.extractOnCluster();
      return writer.write(
          sources.stream()
              .map(source -> new FeatureWriter.Part(source.info(), source::stream))
              .toList(),
          stimulus.recipe(sources, resources.log()),
          stimulus.rate(),
          Optional.empty());
    }
    // As in a run, an image that an extractor cannot describe is dropped.
    Stills stills = stimulus.stills().get();
    FeatureMatrix features = new Loader(resources).features(stimulus).get(0);
    int[] all = Rows.all(stimulus.frames());
    String dropped = stills.dropped(all, features::blank, experiment.inputs().classes());
    resources.log().note(dropped);
    int[] kept = Arrays.stream(all).filter(image -> !features.blank(image)).toArray();
    if (kept.length == 0) {
      throw new InputException(dropped + " Use another extractor.");
    }
    List<FeatureWriter.Part> parts =
        features.parts().stream()
            .map(
                part ->
                    new FeatureWriter.Part(
                        new FeatureInfo(
                            part.info().name(),
                            kept.length,
                            0,
                            1,
                            part.info().layout(),
                            part.info().size()),
                        receiver ->
                            receiver.accept(
                                new Chunk(0, kept.length),
                                Arrays.stream(kept).mapToObj(part::at).toList())))
            .toList();
    return writer.write(
        parts,
        stimulus.recipe(sources, resources.log()),
        Optional.empty(),
        Optional.of(Arrays.stream(kept).mapToObj(stimulus::id).toList()));
  }
}
