package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.Keypoint;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.saved.Learned;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.Picture;
import org.retigraph.pipeline.stage.explain.Stability;
import org.retigraph.pipeline.stage.extract.FeatureBlock;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureSource;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Scale;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.util.RunLog;

/** Gathers what explains each of an experiment's models, as trained on all frames. */
final class FinalModels {
  private static final int SAMPLES = 6;

  private FinalModels() {}

  /** One for each evaluation that has a model of all frames, in order. */
  static List<SavedModel> of(Results results, TrainingScheduler fits) {
    Resources resources = results.resources();
    List<Evaluation> evaluations = new ArrayList<>();
    List<Learned> learned = new ArrayList<>();
    for (Evaluation model : results.evaluations()) {
      fits.finalModel(model.entry())
          .ifPresent(
              found -> {
                evaluations.add(model);
                learned.add(found);
              });
    }
    List<FoldJob> jobs =
        evaluations.stream().map(model -> model.entry().finalJob(results.folds())).toList();

    Stimulus stimulus = results.recording().stimulus();
    int[] samples = Rows.thinned(results.folds().timeline().frames(), SAMPLES);
    IntFunction<IntStream> framesOf =
        k ->
            Stream.of(
                    Arrays.stream(samples),
                    learned.get(k).insight().frames(),
                    sightings(jobs.get(k).features(), samples).stream()
                        .mapToInt(Explanation.Sighting::frame))
                .flatMapToInt(Function.identity());
    Map<Integer, Picture> pictures =
        resources
            .log()
            .timed(
                "explain",
                () ->
                    stimulus
                        .movie()
                        .map(
                            movie ->
                                Picture.take(
                                    movie,
                                    IntStream.range(0, jobs.size()).flatMap(framesOf),
                                    stimulus::id))
                        .orElse(Map.of()));

    return IntStream.range(0, jobs.size())
        .mapToObj(
            k -> {
              Evaluation model = evaluations.get(k);
              FeatureMatrix features = jobs.get(k).features();

              Map<Integer, Picture> own = new TreeMap<>(pictures);
              own.keySet().retainAll(framesOf.apply(k).boxed().collect(Collectors.toSet()));
              Optional<Stability> stability =
                  Stability.of(model.folds().stream().map(FoldResult::importance).toList())
                      .filter(unused -> learned.get(k).insight().metric().isPresent());
              Explanation explanation =
                  new Explanation(
                      features.parts().stream().map(FeatureBlock::info).toList(),
                      learned.get(k).insight(),
                      stability,
                      Arrays.stream(samples).boxed().toList(),
                      sightings(features, samples),
                      own);
              return new SavedModel(
                  card(model, stimulus, learned.get(k), resources.log()),
                  learned.get(k).states(),
                  explanation);
            })
        .toList();
  }

  private static List<Explanation.Sighting> sightings(FeatureMatrix features, int[] samples) {
    return IntStream.range(0, features.parts().size())
        .boxed()
        .flatMap(
            part ->
                Arrays.stream(samples)
                    .boxed()
                    .flatMap(
                        frame -> {
                          FeatureBlock set = features.parts().get(part);
                          List<Keypoint> keypoints = set.at(frame).keypoints();
                          return keypoints.stream()
                              .limit(1)
                              .map(
                                  first ->
                                      new Explanation.Sighting(
                                          part,
                                          Math.floorMod(frame - first.lag(), set.info().frames()),
                                          keypoints));
                        }))
        .toList();
  }

  private static ModelCard card(Evaluation model, Stimulus stimulus, Learned learned, RunLog log) {
    List<FeatureSource> sources =
        stimulus.sets().stream()
            .filter(
                set ->
                    FeatureInfo.joined(set.stream().map(FeatureSource::info).toList())
                        .name()
                        .equals(model.features()))
            .findFirst()
            .orElseThrow();
    Recipe recipe = stimulus.recipe(sources, log);
    Optional<Scale> scale =
        model.entry().problem().whole() instanceof Response.Graded graded
            ? Optional.of(graded.scale())
            : Optional.empty();
    return ModelCard.of(
        stimulus.experiment(),
        model.model(),
        model.entry().problem().target(),
        model.features(),
        recipe,
        stimulus.rate().map(FrameRate::toString),
        false,
        scale,
        learned);
  }
}
