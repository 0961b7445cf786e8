package org.retigraph.pipeline.run;

import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.pipeline.analysis.DecodeSettings;
import org.retigraph.pipeline.analysis.DecodingScores;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.split.ContentCheck;
import org.retigraph.pipeline.stage.split.CrossValidation;

/**
 * The held-out results of reconstructing frames from the spikes around them.
 *
 * @param size the size at which frames are reconstructed
 * @param rate the movie's, if it is known
 */
public record Decoding(
    Experiment experiment,
    CrossValidation crossValidation,
    DecodingScores scores,
    FrameSize size,
    Optional<FrameRate> rate,
    Resources resources) {

  /**
   * Runs the {@link Pipeline} up to the split, and then predicts held-out frames from the spikes.
   */
  public static Decoding of(Experiment experiment) {
    Resources resources = experiment.workspace().resources();
    Setup setup = new InputCheck(resources).checkDecoding(experiment);
    FeatureStore features = Pipeline.extract(List.of(setup), resources.log());
    CrossValidation crossValidation =
        Pipeline.settleFrames(setup, features, new ContentCheck(resources));
    DecodingScores scores =
        DecodingScores.of(
            features.get(setup.featureSets()).get(0),
            setup.spikes(),
            crossValidation,
            experiment.settings().get(DecodeSettings.class),
            resources);
    int longestSide = setup.experiment().settings().get(PixelsProvider.Settings.class).size();
    FrameSize size =
        setup
            .experiment()
            .stages()
            .view(setup.recording().movies().get(0).size())
            .size()
            .boundedBy(longestSide);
    return new Decoding(
        setup.experiment(),
        crossValidation,
        scores,
        size,
        setup.recording().stimuli().get(0).rate(),
        resources);
  }
}
