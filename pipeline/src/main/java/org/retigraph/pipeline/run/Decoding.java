package org.retigraph.pipeline.run;

import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.pipeline.analysis.DecodingScores;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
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

  static Decoding of(
      Setup setup, CrossValidation crossValidation, DecodingScores scores, Resources resources) {
    int longestSide = setup.experiment().settings().get(PixelsProvider.Settings.class).size();
    FrameSize size = setup.recording().movies().get(0).size().boundedBy(longestSide);
    return new Decoding(
        setup.experiment(),
        crossValidation,
        scores,
        size,
        setup.recording().stimuli().get(0).rate(),
        resources);
  }
}
