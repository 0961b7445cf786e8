package org.retigraph.pipeline.stage.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.Keypoint;
import org.retigraph.extractors.Movie;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.stage.train.label.LabelSet;

/**
 * The stage that explains: it gathers what shows why each model of all frames predicts as it does.
 */
public final class Explanations {
  private static final int SAMPLES = 6;

  /** In a longer movie, seeking the few frames that are shown costs less than copying them all. */
  private static final int MOST_FRAMES_COPIED = 10_000;

  /** What a model of one label was trained to predict, and the features that it does so by. */
  private record Attributed(Label label, FeatureAttribution attribution) {}

  private Explanations() {}

  /** Tells the movies what will be read of them, if so many labels get models of their own. */
  public static void expectViews(Recording recording, int labels) {
    for (Movie movie : recording.movies()) {
      if (labels > 0) {
        movie.expect(TriggeredAverages.view(recording, labels));
      }
      if (movie.frameCount() <= MOST_FRAMES_COPIED) {
        movie.expect(Picture.view(recording));
      }
    }
  }

  /**
   * One for each of some models of one run, given its held-out result and its fit to all frames.
   */
  public static List<Explanation> of(
      List<Evaluation> evaluations,
      List<FoldResult> fits,
      Recording recording,
      Resources resources) {
    if (fits.isEmpty()) {
      return List.of();
    }
    Job any = fits.get(0).job();
    long bytes = fits.stream().mapToLong(fit -> fit.job().bytes()).max().orElseThrow();
    List<Optional<Attributed>> attributed =
        Parallel.map(
            fits,
            Parallel.affordable(resources.threads(), bytes),
            fit -> attributed(fit, resources));
    List<Integer> samples =
        Arrays.stream(Rows.thinned(any.crossValidation().frames(), SAMPLES)).boxed().toList();
    List<List<Explanation.Sighting>> keypoints =
        fits.stream().map(fit -> keypoints(fit.job().features(), samples)).toList();
    IntFunction<IntStream> shown =
        k ->
            IntStream.concat(
                Stream.concat(
                        samples.stream(),
                        keypoints.get(k).stream().map(Explanation.Sighting::frame))
                    .mapToInt(frame -> frame),
                attributed.get(k).stream().flatMapToInt(own -> own.attribution.frames()));

    // Each of these reads the movie once for all models.
    Map<Integer, Picture> pictures =
        Picture.take(recording, IntStream.range(0, fits.size()).flatMap(shown));
    List<Label> labels =
        attributed.stream().flatMap(Optional::stream).map(Attributed::label).distinct().toList();
    Map<Label, TriggeredAverage> averages = TriggeredAverages.of(labels, any, recording, resources);

    List<Explanation> explanations = new ArrayList<>();
    for (int k = 0; k < fits.size(); k++) {
      Optional<FeatureAttribution> insight = attributed.get(k).map(Attributed::attribution);
      List<double[]> importances =
          evaluations.get(k).trainings().stream().map(TrainingSummary::importance).toList();
      Map<Integer, Picture> own = new TreeMap<>(pictures);
      own.keySet().retainAll(shown.apply(k).boxed().toList());
      explanations.add(
          new Explanation(
              fits.get(k).job().features().parts(),
              insight,
              insight
                  .flatMap(FeatureAttribution::metric)
                  .flatMap(unused -> Stability.of(importances)),
              samples,
              keypoints.get(k),
              own,
              attributed.get(k).map(Attributed::label).map(averages::get)));
    }
    return explanations;
  }

  /**
   * Empty for a model of firing rates, which has no one label. A model that cannot be explained is
   * still saved, and its folds keep their scores.
   */
  private static Optional<Attributed> attributed(FoldResult fit, Resources resources) {
    try {
      return fit.job().chain().trainingSet(fit.job()) instanceof LabelSet set
          ? Optional.of(new Attributed(set.label(), AttributionSearch.of(fit, set, resources)))
          : Optional.empty();
    } catch (DataException refusal) {
      resources
          .log()
          .note(fit.job().chain().name() + " could not be explained. " + refusal.getMessage());
      return Optional.empty();
    }
  }

  private static List<Explanation.Sighting> keypoints(
      FeatureMatrix features, List<Integer> samples) {
    List<Explanation.Sighting> sightings = new ArrayList<>();
    for (int part = 0; part < features.parts().size(); part++) {
      for (int frame : samples) {
        List<Keypoint> points = features.keypoints(part, frame);
        if (!points.isEmpty()) {
          sightings.add(
              new Explanation.Sighting(part, features.before(frame, points.get(0).lag()), points));
        }
      }
    }
    return sightings;
  }
}
