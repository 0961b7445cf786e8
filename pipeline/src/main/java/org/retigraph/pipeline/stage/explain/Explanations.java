package org.retigraph.pipeline.stage.explain;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Parallel;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.train.FoldResult;

/**
 * The stage that explains: it gathers what shows why each model of all frames predicts as it does.
 */
public final class Explanations {
  private Explanations() {}

  /** One for each of some models, given its held-out result and its fit to all frames. */
  public static List<Explanation> of(
      List<Evaluation> evaluations,
      List<FoldResult> fits,
      Recording recording,
      Resources resources) {
    long bytes = fits.stream().mapToLong(fit -> fit.job().bytes()).max().orElse(0);
    List<Optional<FeatureAttribution>> attributions =
        Parallel.map(
            fits,
            Parallel.affordable(resources.threads(), bytes),
            fit -> attribution(fit, resources));
    List<Explanation> plain =
        IntStream.range(0, fits.size())
            .mapToObj(k -> Explanation.of(evaluations.get(k), attributions.get(k)))
            .toList();
    return TriggeredAverages.addTo(
        Picture.addTo(plain, recording),
        fits.stream().map(FoldResult::job).toList(),
        recording,
        resources);
  }

  /** A model that cannot be explained is still saved, and its folds keep their scores. */
  private static Optional<FeatureAttribution> attribution(FoldResult fit, Resources resources) {
    try {
      return AttributionSearch.of(fit, resources);
    } catch (DataException refusal) {
      resources
          .log()
          .note(fit.job().chain().name() + " could not be explained. " + refusal.getMessage());
      return Optional.empty();
    }
  }
}
