package org.retigraph.pipeline.stage.train;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.State;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.util.Digest;

/**
 * The one unit of work, which any machine can do and leave in the cache: train a model on a fold's
 * training frames, and predict each output in its test frames. Targets that need the same fit make
 * equal jobs, and so share it.
 *
 * @param response what the model is fitted to, with the fold's training trials in use
 * @param scored the same with the trials in use that the fold scores. Only a prediction with
 *     history reads it, and no training does.
 * @param number the fold's, from 0; -1 for the model of all frames
 */
public record Job(
    FeatureMatrix features,
    ModelChain chain,
    CrossValidation crossValidation,
    Response response,
    Response scored,
    int number,
    Fold fold) {

  /**
   * Raise this whenever the same job would give another result for a reason that no provider knows.
   */
  private static final int VERSION = 9;

  /** A trained model in a form that the cache can hold. */
  public record CachedModel(TrainingSummary training, List<Map<String, StoredMatrix>> stages) {}

  /**
   * Trains and predicts, unless the cache has the result. A model that will be read again is cached
   * apart from its predictions, so that it can predict other frames without being trained again.
   *
   * @param shared among the jobs with the same {@link #input()}
   * @param progress is told the share of the training that is done
   */
  public FoldResult fit(SharedWork shared, DoubleConsumer progress, Resources resources) {
    return fit(false, shared, progress, resources);
  }

  FoldResult fit(
      boolean toBeSaved, SharedWork shared, DoubleConsumer progress, Resources resources) {
    TrainingSet examples = chain.trainingSet(this);
    String key = modelKey(examples);
    if (!examples.keepsModel(toBeSaved)) {
      return predict(key, () -> examples.train(shared, progress, resources), List.of(), resources);
    }
    CachedModel cached = model(key, examples, shared, progress, resources);
    return predict(key, cached.training(), StoredMatrix.states(cached.stages()), resources);
  }

  /** The model alone, for another job to build on. The arguments are those of {@link #fit}. */
  public TrainedModel model(SharedWork shared, DoubleConsumer progress, Resources resources) {
    TrainingSet examples = chain.trainingSet(this);
    CachedModel cached = model(modelKey(examples), examples, shared, progress, resources);
    return new TrainedModel(chain.restore(StoredMatrix.states(cached.stages())), cached.training());
  }

  private static CachedModel model(
      String key,
      TrainingSet examples,
      SharedWork shared,
      DoubleConsumer progress,
      Resources resources) {
    return resources
        .cache()
        .computeIfAbsent(
            new Cache.Key<>("models", CachedModel.class, key),
            resources.log(),
            () -> {
              TrainedModel trained = examples.train(shared, progress, resources);
              return new CachedModel(
                  trained.training(), StoredMatrix.stages(trained.predictor().states()));
            });
  }

  /** The result of a model that is known by its states. The key stands for those. */
  public FoldResult predict(
      String key, TrainingSummary training, List<State> states, Resources resources) {
    return fold.tests().isEmpty()
        ? new FoldResult(this, key, training, states, Predictions.of(List.of()))
        : predict(key, () -> new TrainedModel(chain.restore(states), training), states, resources);
  }

  private FoldResult predict(
      String key, Supplier<TrainedModel> model, List<State> states, Resources resources) {
    Cache.WithValues<CachedPredictions> cached =
        resources
            .cache()
            .computeWithValuesIfAbsent(
                predictionKey(key), resources.log(), () -> CachedPredictions.of(model.get(), this));
    return new FoldResult(
        this, key, cached.result().training(), states, cached.result().read(cached.values(), this));
  }

  /** Where the cache keeps the predictions, which it is given last. */
  public Cache.Key<CachedPredictions> key() {
    return predictionKey(modelKey(chain.trainingSet(this)));
  }

  /** Held-out responses are not in it: nothing that is trained may see them. */
  private String modelKey(TrainingSet examples) {
    return examples
        .addTo(
            new Digest()
                .add(VERSION)
                .add(features.fingerprint(), chain.fingerprint(), crossValidation.fingerprint())
                .add(seed()))
        .hex();
  }

  private Cache.Key<CachedPredictions> predictionKey(String modelKey) {
    Digest digest = new Digest().add("predictions", modelKey);
    predictedSets().forEach(set -> chain.addSpikesRead(digest.add(set), this, set));
    return new Cache.Key<>("fits", CachedPredictions.class, digest.hex());
  }

  /** The sets of frames that are predicted. The fold's test sets come first. */
  public List<int[]> predictedSets() {
    return chain.predictedSets(fold);
  }

  /** The numbers that it predicts in each frame. */
  int values() {
    return response.outputs() * (1 + chain.rungs().size());
  }

  /** Whether it trains the model of all frames, which is saved. */
  public boolean trainsOnAll() {
    return crossValidation.trainsOnAll(fold);
  }

  public long seed() {
    return crossValidation.seedOf(number, fold);
  }

  public Dataset data() {
    return Dataset.of(features);
  }

  /**
   * Jobs that are equal in this have the same features after their transforms, whatever their
   * labels.
   */
  List<Object> input() {
    return List.of(features.fingerprint(), chain.fingerprint(), IntBuffer.wrap(fold.train()));
  }

  /** Roughly the heap that it holds while it runs. The features are not part of that. */
  public long bytes() {
    return chain.bytes(fold.train().length, features.byFrame().width(), response.outputs());
  }
}
